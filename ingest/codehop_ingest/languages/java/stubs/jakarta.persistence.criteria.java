// include: shared/criteria.java
