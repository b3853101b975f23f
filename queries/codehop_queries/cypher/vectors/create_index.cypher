// Create the vector index of a space.
// <<name>> (like example): its name
// <<label>> (like _Vector_0): the label of the space's vectors
// <<dimensions>> (like 384): their length
CREATE VECTOR INDEX <<name>> IF NOT EXISTS FOR (stored:<<label>>) ON stored._vector
OPTIONS {indexConfig: {`vector.dimensions`: <<dimensions>>, `vector.similarity_function`: 'cosine'}}
