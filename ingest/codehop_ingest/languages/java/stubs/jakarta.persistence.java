import jakarta.persistence.criteria.*;
// include: shared/persistence.java
