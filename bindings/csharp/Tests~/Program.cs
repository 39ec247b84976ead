// Runs every public static method of the classes whose names end in "Tests".

using System;
using System.Linq;
using System.Reflection;

var tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests"))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToArray();
int failures = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException failure)
    {
        Console.WriteLine($"{test.DeclaringType.Name}.{test.Name} failed: {failure.InnerException}");
        failures++;
    }
}
Console.WriteLine($"{tests.Length - failures} of {tests.Length} C# tests passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;
