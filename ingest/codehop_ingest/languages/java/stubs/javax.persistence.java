import javax.persistence.criteria.*;
// include: shared/persistence.java
