import org.springframework.data.repository.*;

interface ReactiveCrudRepository<T, ID> extends Repository<T, ID> {}
interface ReactiveSortingRepository<T, ID> extends Repository<T, ID> {}
