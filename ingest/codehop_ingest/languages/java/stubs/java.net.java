import java.io.*; import java.util.*;

final class URL implements Serializable { URI toURI(); InputStream openStream(); URLConnection openConnection(Object... p); String toExternalForm(); String getProtocol(); String getHost(); String getPath(); String getFile(); String getQuery(); String getRef(); String getUserInfo(); String getAuthority(); int getPort(); }
final class URI implements Comparable<URI>, Serializable { static URI create(String s); URL toURL(); URI resolve(Object u); URI relativize(URI u); URI normalize(); String toASCIIString(); String getScheme(); String getHost(); String getPath(); String getRawPath(); String getQuery(); String getRawQuery(); String getFragment(); int getPort(); boolean isAbsolute(); }
class URLConnection { URL getURL(); InputStream getInputStream(); OutputStream getOutputStream(); String getContentType(); String getContentEncoding(); int getContentLength(); long getContentLengthLong(); long getLastModified(); String getHeaderField(Object k); String getHeaderFieldKey(int i); Map<String, List<String>> getHeaderFields(); }
class HttpURLConnection extends URLConnection { int getResponseCode(); String getResponseMessage(); String getRequestMethod(); InputStream getErrorStream(); }
class URLEncoder { static String encode(Object... a); } class URLDecoder { static String decode(Object... a); } class URLClassLoader extends ClassLoader implements Closeable { URL[] getURLs(); }
class Socket implements Closeable { InputStream getInputStream(); OutputStream getOutputStream(); InetAddress getInetAddress(); int getPort(); }
class ServerSocket implements Closeable { Socket accept(); int getLocalPort(); }
class InetAddress implements Serializable { static InetAddress getByName(String s); static InetAddress getLocalHost(); String getHostName(); String getHostAddress(); }
class SocketAddress implements Serializable {} class InetSocketAddress extends SocketAddress { InetAddress getAddress(); String getHostName(); int getPort(); }
class MalformedURLException extends IOException {} class SocketException extends IOException {} class SocketTimeoutException extends InterruptedIOException {} class UnknownHostException extends IOException {} class URISyntaxException extends Exception {}
