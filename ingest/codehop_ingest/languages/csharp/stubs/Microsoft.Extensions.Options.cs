public interface IOptions<T> { T Value { get; } }
public interface IOptionsSnapshot<T> : IOptions<T> { }
public interface IOptionsMonitor<T> { T CurrentValue { get; } }
