public interface IHost : IDisposable { IServiceProvider Services { get; } }
public interface IHostApplicationBuilder { IServiceCollection Services { get; } }
