import java.time.*; import java.util.*;

final class FileTime implements Comparable<FileTime> { static FileTime from(Object... a); static FileTime fromMillis(long t); long toMillis(); long to(Object u); Instant toInstant(); }
interface BasicFileAttributes { FileTime lastModifiedTime(); FileTime lastAccessTime(); FileTime creationTime(); long size(); boolean isDirectory(); boolean isRegularFile(); boolean isSymbolicLink(); }
interface DosFileAttributes extends BasicFileAttributes { boolean isReadOnly(); }
interface PosixFileAttributes extends BasicFileAttributes { Set<PosixFilePermission> permissions(); }
interface FileAttribute<T> { String name(); T value(); }
final class PosixFilePermission extends Enum<PosixFilePermission> {}
