using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>Turns status codes into exceptions.</summary>
    internal static unsafe class Results
    {
        public static void Check(this Result result)
        {
            if (result != Result.Ok) throw Failure(result);
        }

        /// <summary>Whether the call must be made again, now that the buffer holds <paramref name="needed"/> items.</summary>
        public static bool Grew<T>(this Result result, ref T[] buffer, nuint needed)
        {
            if (result != Result.TooSmall)
            {
                result.Check();
                return false;
            }
            Reserve(ref buffer, needed);
            return true;
        }

        public delegate Result Lister<TArguments, T>(TArguments arguments, T* first, nuint room, nuint* count) where T : unmanaged;

        /// <summary>What a call lists, in a buffer that grows if it must. A static lambda makes no garbage.</summary>
        public static Span<T> List<TArguments, T>(ref T[] buffer, TArguments arguments, Lister<TArguments, T> list) where T : unmanaged
        {
            Result result;
            nuint count;
            do fixed (T* first = buffer) result = list(arguments, first, Room(buffer), &count);
            while (result.Grew(ref buffer, count));
            return buffer.AsSpan(0, (int)count);
        }

        public static void Reserve<T>(ref T[] buffer, nuint needed)
        {
            if (needed > Room(buffer)) buffer = new T[checked((int)(needed + needed / 2))];
        }

        public static nuint Room<T>(T[] buffer) => (nuint)(buffer?.Length ?? 0);

        public static void CheckLength(int length, int expected, string name)
        {
            if (length != expected) throw new ArgumentException($"the length is {length}; it must be {expected}", name);
        }

        private static Exception Failure(Result result)
        {
            string message = Marshal.PtrToStringUTF8((IntPtr)Native.lm_error_message());
            return result switch
            {
                Result.BadValue => new ArgumentException(message),
                Result.StaleId => new KeyNotFoundException(message),
                Result.BadFile => new InvalidDataException(message),
                Result.Stopped => new OperationCanceledException(message),
                _ => new InvalidOperationException(message),
            };
        }
    }
}
