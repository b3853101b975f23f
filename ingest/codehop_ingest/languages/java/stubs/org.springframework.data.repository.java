import java.util.*; import org.springframework.data.domain.*;

interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> { T save(T entity); Iterable<T> saveAll(Iterable<T> entities); Optional<T> findById(ID id); Iterable<T> findAll(); Iterable<T> findAllById(Iterable<ID> ids); }
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> { List<T> saveAll(Iterable<T> entities); List<T> findAll(); List<T> findAllById(Iterable<ID> ids); }
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { List<T> findAll(Sort sort); Page<T> findAll(Pageable page); List<T> findAll(Example<T> like); List<T> findAll(Example<T> like, Sort sort); Page<T> findAll(Example<T> like, Pageable page); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> {}
