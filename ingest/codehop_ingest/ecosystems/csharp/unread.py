"""Well-known frameworks for C# that are not read, by package. Answers say so."""

UNREAD_FRAMEWORKS = {
    "Avalonia": "Avalonia",
    "Carter": "Carter",
    "FastEndpoints": "FastEndpoints",
    "HotChocolate": "Hot Chocolate",
    "Microsoft.AspNetCore.SignalR": "SignalR",
    "Microsoft.Azure.Functions": "Azure Functions",
    "Microsoft.Azure.WebJobs": "Azure Functions",
    "Microsoft.Maui": "MAUI",
    "Nancy": "Nancy",
    "Orleans": "Orleans",
    "ServiceStack": "ServiceStack",
    "System.ServiceModel": "WCF",
    "System.Web.Http": "ASP.NET Web API 2",
    "System.Web.Mvc": "ASP.NET MVC 5",
    "System.Windows.Controls": "WPF",
    "UnityEngine": "Unity",
}
