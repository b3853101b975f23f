public class CultureInfo : IFormatProvider, ICloneable { public static CultureInfo InvariantCulture, CurrentCulture, CurrentUICulture; public string Name; }
