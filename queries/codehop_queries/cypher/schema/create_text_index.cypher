// Create the full-text index. Its analyzer stems English words and drops the commonest.
// <<name>> (like example): its name
CREATE FULLTEXT INDEX <<name>> IF NOT EXISTS
FOR (n:Code) ON EACH [n.project, n.`~name_words`, n.`~other_words`, n.doc]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}
