import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.attribute.*; import java.util.*; import java.util.function.*; import java.util.stream.*;

interface Path extends Comparable<Path>, Iterable<Path> {
  static Path of(Object... a); Path resolve(Object p); Path resolveSibling(Object p); Path relativize(Path p); Path normalize(); Path getParent(); Path getRoot(); Path getFileName(); Path getName(int i); Path subpath(int a, int b); Path toAbsolutePath(); Path toRealPath(LinkOption... o);
  File toFile(); URI toUri(); FileSystem getFileSystem(); int getNameCount(); boolean isAbsolute(); boolean startsWith(Object p); boolean endsWith(Object p);
}
final class Paths { static Path get(Object... a); }
final class Files {
  static InputStream newInputStream(Object... a); static OutputStream newOutputStream(Object... a); static BufferedReader newBufferedReader(Object... a); static BufferedWriter newBufferedWriter(Object... a); static SeekableByteChannel newByteChannel(Object... a);
  static byte[] readAllBytes(Path p); static String readString(Object... a); static List<String> readAllLines(Object... a); static Stream<String> lines(Object... a); static Path write(Object... a); static Path writeString(Object... a);
  static Path createFile(Object... a); static Path createDirectory(Object... a); static Path createDirectories(Object... a); static Path createTempFile(Object... a); static Path createTempDirectory(Object... a); static Path createSymbolicLink(Object... a); static Path readSymbolicLink(Path p); static Path move(Object... a);
  static Path copy(Path a, Path b, CopyOption... o); static long copy(InputStream a, Path b, CopyOption... o); static long copy(Path a, OutputStream b); static long size(Path p); static FileTime getLastModifiedTime(Object... a); static Path setLastModifiedTime(Object... a); static String probeContentType(Path p);
  static boolean exists(Object... a); static boolean notExists(Object... a); static boolean isDirectory(Object... a); static boolean isRegularFile(Object... a); static boolean isSymbolicLink(Path p); static boolean isReadable(Path p); static boolean isWritable(Path p); static boolean isExecutable(Path p); static boolean isHidden(Path p); static boolean isSameFile(Path a, Path b); static boolean deleteIfExists(Path p);
  static Stream<Path> list(Path p); static Stream<Path> walk(Object... a); static Stream<Path> find(Path p, int d, BiPredicate<Path, BasicFileAttributes> f, FileVisitOption... o); static Path walkFileTree(Object... a);
  static DirectoryStream<Path> newDirectoryStream(Path p, String... glob); static DirectoryStream<Path> newDirectoryStream(Path p, DirectoryStream.Filter<Path> f);
  static <A> A readAttributes(Path p, Class<A> c, LinkOption... o); static <V> V getFileAttributeView(Path p, Class<V> c, LinkOption... o); static Set<PosixFilePermission> getPosixFilePermissions(Object... a);
}
interface DirectoryStream<T> extends Closeable, Iterable<T> { interface Filter<T> { boolean accept(T t); } }
interface PathMatcher { boolean matches(Path p); }
interface FileVisitor<T> { FileVisitResult preVisitDirectory(T t, BasicFileAttributes a); FileVisitResult visitFile(T t, BasicFileAttributes a); FileVisitResult visitFileFailed(T t, IOException e); FileVisitResult postVisitDirectory(T t, IOException e); }
class SimpleFileVisitor<T> implements FileVisitor<T> {}
class FileSystem implements Closeable { Path getPath(String... a); String getSeparator(); PathMatcher getPathMatcher(String s); Iterable<Path> getRootDirectories(); }
final class FileSystems { static FileSystem getDefault(); static FileSystem newFileSystem(Object... a); }
interface OpenOption {} interface CopyOption {}
final class FileVisitResult extends Enum<FileVisitResult> { FileVisitResult CONTINUE, TERMINATE, SKIP_SUBTREE, SKIP_SIBLINGS; }
final class FileVisitOption extends Enum<FileVisitOption> { FileVisitOption FOLLOW_LINKS; }
final class LinkOption extends Enum<LinkOption> implements OpenOption, CopyOption { LinkOption NOFOLLOW_LINKS; }
final class StandardCopyOption extends Enum<StandardCopyOption> implements CopyOption { StandardCopyOption REPLACE_EXISTING, COPY_ATTRIBUTES, ATOMIC_MOVE; }
final class StandardOpenOption extends Enum<StandardOpenOption> implements OpenOption { StandardOpenOption READ, WRITE, APPEND, TRUNCATE_EXISTING, CREATE, CREATE_NEW, DELETE_ON_CLOSE, SPARSE, SYNC, DSYNC; }
class FileSystemException extends IOException {} class NoSuchFileException extends FileSystemException {} class AccessDeniedException extends FileSystemException {} class FileAlreadyExistsException extends FileSystemException {} class InvalidPathException extends IllegalArgumentException {}
