// Asks the `names` test profiler for the kit's names of runtime ids and tokens.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

internal static unsafe class Kit
{
    public enum Kind { Class, Function, Token }

    [StructLayout(LayoutKind.Sequential)]
    public struct Request
    {
        public Kind Kind;
        public int Token;
        public nint Id; // For a token: any class of its module.
        public nint Answer;
    }

    public static Request Class(Type type) => new() { Kind = Kind.Class, Id = type.TypeHandle.Value };

    public static Request Function(MethodBase method) => Function(method.MethodHandle);

    public static Request Function(RuntimeMethodHandle method) => new() { Kind = Kind.Function, Id = method.Value };

    public static Request Token(Type neighbour, int token) =>
        new() { Kind = Kind.Token, Id = neighbour.TypeHandle.Value, Token = token };

    public static IEnumerable<string> Ask(Request[] requests)
    {
        nint library = NativeLibrary.Load(Environment.GetEnvironmentVariable("CORECLR_PROFILER_PATH"));
        var answer = (delegate* unmanaged<Request*, int, void>)NativeLibrary.GetExport(library, "answer_requests");
        fixed (Request* first = requests)
            answer(first, requests.Length);
        return Array.ConvertAll(requests, request => Marshal.PtrToStringUTF8(request.Answer));
    }
}
