public class Mock<T> { public T Object; public Unknown Setup(Func<T, object> f); public Unknown SetupGet(Func<T, object> f); public void Verify(Func<T, object> f, params object[] a); }
public static class Mock { public static T Of<T>(params object[] a); }
public static class It { public static T IsAny<T>(); public static T Is<T>(Func<T, bool> f); }
