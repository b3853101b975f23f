import java.math.*; import java.time.*;

interface Connection extends AutoCloseable { Statement createStatement(int... a); PreparedStatement prepareStatement(Object... a); }
interface Statement extends AutoCloseable { ResultSet executeQuery(String s); int executeUpdate(String s); boolean execute(String s); ResultSet getGeneratedKeys(); }
interface PreparedStatement extends Statement { ResultSet executeQuery(); int executeUpdate(); boolean execute(); }
interface ResultSet extends AutoCloseable { boolean next(); String getString(Object c); boolean getBoolean(Object c); int getInt(Object c); long getLong(Object c); double getDouble(Object c); byte[] getBytes(Object c); BigDecimal getBigDecimal(Object c); Timestamp getTimestamp(Object c); Object getObject(Object c); <T> T getObject(Object c, Class<T> t); }
class Timestamp extends java.util.Date { LocalDateTime toLocalDateTime(); }
class DriverManager { static Connection getConnection(Object... a); }
class SQLException extends Exception {}
