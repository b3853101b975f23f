interface Path<T> {}
interface From<S, T> extends Path<T> {}
interface Root<T> extends From<T, T> {}
interface Join<S, T> extends From<S, T> {}
interface CommonAbstractCriteria<T> { <X> Root<X> from(Class<X> type); <U> Subquery<U> subquery(Class<U> type); }
interface Subquery<T> extends CommonAbstractCriteria<T> {}
interface CriteriaUpdate<T> extends CommonAbstractCriteria<T> {}
interface CriteriaDelete<T> extends CommonAbstractCriteria<T> {}
interface CriteriaQuery<T> extends CommonAbstractCriteria<T> {
  CriteriaQuery<T> select(Object a); CriteriaQuery<T> where(Object... a); CriteriaQuery<T> orderBy(Object... a); CriteriaQuery<T> groupBy(Object... a); CriteriaQuery<T> distinct(boolean b);
}
interface CriteriaBuilder {
  CriteriaQuery<Object> createQuery(); <T> CriteriaQuery<T> createQuery(Class<T> type); CriteriaQuery<Object> createTupleQuery();
  <T> CriteriaUpdate<T> createCriteriaUpdate(Class<T> type); <T> CriteriaDelete<T> createCriteriaDelete(Class<T> type);
}
