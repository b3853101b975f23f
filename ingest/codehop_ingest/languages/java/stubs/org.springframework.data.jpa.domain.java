import jakarta.persistence.criteria.*;

interface Specification<T> {
  Object toPredicate(Root<T> root, CriteriaQuery<T> query, CriteriaBuilder builder);
  static <T> Specification<T> where(Specification<T> s) {} static <T> Specification<T> not(Specification<T> s) {}
  default Specification<T> and(Specification<T> s) {} default Specification<T> or(Specification<T> s) {}
}
