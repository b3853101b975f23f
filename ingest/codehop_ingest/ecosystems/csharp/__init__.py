"""The ecosystem of C# and .NET."""
