import org.springframework.data.repository.reactive.*;

interface R2dbcRepository<T, ID> extends ReactiveCrudRepository<T, ID> {}
