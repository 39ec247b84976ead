using System;
using System.Text;

namespace Lightmesh
{
    /// <summary>Text and files, to and from the library.</summary>
    internal unsafe partial struct Bytes
    {
        /// <summary>The text as a C string, or null.</summary>
        public static byte[] Of(string text)
        {
            if (text != null && text.Contains('\0')) throw new ArgumentException("a name or a tag cannot hold the character NUL");
            return text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
        }

        /// <summary>Copies the bytes, and frees them.</summary>
        public readonly byte[] Take()
        {
            try { return new ReadOnlySpan<byte>(Data, checked((int)Count)).ToArray(); }
            finally { Native.lm_bytes_free(this); }
        }

        /// <summary>Copies the text, if there is any, and frees it.</summary>
        public readonly string TakeText()
        {
            try { return Data == null ? null : Encoding.UTF8.GetString(Data, checked((int)Count)); }
            finally { Native.lm_bytes_free(this); }
        }
    }
}
