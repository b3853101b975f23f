public static class Arg { public static T Any<T>(); public static T Is<T>(Func<T, bool> f); }
