import java.util.*; import org.springframework.data.domain.*; import org.springframework.data.jpa.domain.*; import org.springframework.data.repository.*;

interface JpaRepository<T, ID> extends ListCrudRepository<T, ID>, ListPagingAndSortingRepository<T, ID> {
  T saveAndFlush(T entity); List<T> saveAllAndFlush(Iterable<T> entities); T getReferenceById(ID id); T getById(ID id); T getOne(ID id);
}
interface JpaSpecificationExecutor<T> {
  Optional<T> findOne(Specification<T> s); List<T> findAll(Specification<T> s); List<T> findAll(Specification<T> s, Sort sort); Page<T> findAll(Specification<T> s, Pageable page);
  long count(); long count(Specification<T> s); boolean exists(Specification<T> s);
}
