interface Lock { void lock(); void unlock(); boolean tryLock(Object... t); Condition newCondition(); }
interface Condition { void signal(); void signalAll(); }
interface ReadWriteLock { Lock readLock(); Lock writeLock(); }
class ReentrantLock implements Lock {} class ReentrantReadWriteLock implements ReadWriteLock {}
