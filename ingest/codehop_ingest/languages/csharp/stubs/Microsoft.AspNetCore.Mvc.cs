public class ControllerBase { } public class Controller : ControllerBase, IDisposable { }
public class ActionResult<T> { public T Value; }
