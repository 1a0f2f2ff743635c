using System;
using System.Linq;
using System.Reflection;

namespace Boresight.Tests
{
    /// <summary>
    /// Runs each public static method of each class named "…Tests"; or those whose names hold an argument.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] filters)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => filters.Length == 0 || filters.Any(NameOf(test).Contains))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType?.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            // The name goes first, for a test that takes the process down.
            Console.Write($"{NameOf(test)} ");
            try
            {
                test.Invoke(null, null);
                Console.WriteLine("ok");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED\n{failure.InnerException}");
                return false;
            }
        }
    }
}
