import java.util.*; import java.util.stream.*;

interface EntityManagerFactory { EntityManager createEntityManager(Object... settings); }
interface EntityManager extends AutoCloseable {
  <T> T find(Class<T> type, Object... key); <T> T getReference(Class<T> type, Object key); <T> T getReference(T entity); <T> T merge(T entity); <T> T unwrap(Class<T> type);
  Query createQuery(String text); <T> TypedQuery<T> createQuery(String text, Class<T> type); <T> TypedQuery<T> createQuery(CommonAbstractCriteria<T> query);
  Query createNamedQuery(String name); <T> TypedQuery<T> createNamedQuery(String name, Class<T> type);
  CriteriaBuilder getCriteriaBuilder();
}
interface Query {}
interface TypedQuery<T> extends Query {
  List<T> getResultList(); Stream<T> getResultStream(); T getSingleResult(); T getSingleResultOrNull();
  TypedQuery<T> setParameter(Object... a); TypedQuery<T> setHint(Object... a); TypedQuery<T> setMaxResults(int n); TypedQuery<T> setFirstResult(int n); TypedQuery<T> setLockMode(Object mode); TypedQuery<T> setFlushMode(Object mode);
}
