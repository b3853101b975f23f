public interface IEndpointRouteBuilder { } public interface IApplicationBuilder { IServiceProvider ApplicationServices { get; } }
public class WebApplication : IApplicationBuilder, IEndpointRouteBuilder, IHost { public static WebApplicationBuilder CreateBuilder(params object[] a); public static WebApplicationBuilder CreateSlimBuilder(params object[] a); public static WebApplication Create(params object[] a); }
public class WebApplicationBuilder : IHostApplicationBuilder { public WebApplication Build(); }
public interface IEndpointConventionBuilder { }
public class RouteGroupBuilder : IEndpointRouteBuilder, IEndpointConventionBuilder { }
RouteGroupBuilder MapGroup(this IEndpointRouteBuilder b, string prefix);
IApplicationBuilder UseEndpoints(this IApplicationBuilder b, Action<IEndpointRouteBuilder> f);
