import org.springframework.data.repository.*; import org.springframework.data.repository.reactive.*;

interface MongoRepository<T, ID> extends ListCrudRepository<T, ID>, ListPagingAndSortingRepository<T, ID> {}
interface ReactiveMongoRepository<T, ID> extends ReactiveCrudRepository<T, ID> {}
