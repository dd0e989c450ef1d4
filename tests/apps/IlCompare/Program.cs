// IlCompare ASSEMBLY DUMP: checks the bodies that a profiler wrote to DUMP against those in the
// assembly's file. It knows IL only through System.Reflection.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

static class Program
{
    static void Main(string[] args)
    {
        if (Path.GetFileName(args[0]) != "System.Private.CoreLib.dll")
            Assembly.LoadFrom(args[0]);
        using var file = new PEReader(File.OpenRead(args[0]));
        MetadataReader metadata = file.GetMetadataReader();
        using var dump = new BinaryReader(File.OpenRead(args[1]));
        int bodies = 0, widened = 0, clauses = 0;
        foreach (MethodDefinitionHandle handle in metadata.MethodDefinitions)
        {
            int address = metadata.GetMethodDefinition(handle).RelativeVirtualAddress;
            if (address == 0)
                continue;
            int token = MetadataTokens.GetToken(handle);
            var original = new Body(file.GetMethodBody(address));
            int depth = original.DeepestStack(metadata);
            foreach (string form in new[] { "plain", "padded" })
            {
                Require(dump.ReadInt32() == token, "missing", token, form);
                Body copy = Read(dump);
                Require(copy.Code.SequenceEqual(original.Code), "code", token, form);
                Require(copy.Clauses.SequenceEqual(original.Clauses), "clauses", token, form);
                Require(copy.Locals == original.Locals, "locals", token, form);
                Require(copy.MaxStack >= depth, "max stack", token, form);
                Require(ReadMap(dump).SequenceEqual(original.Offsets.Zip(copy.Offsets)), "map", token, form);
                if (form == "plain")
                    Require(copy.Size <= original.Size, "size", token, form);
                else
                    widened += copy.LongBranches - original.LongBranches;
            }
            bodies++;
            clauses += original.Clauses.Count;
        }
        Require(dump.BaseStream.Position == dump.BaseStream.Length, "left over", 0, "");
        Console.WriteLine($"bodies={bodies} clauses={clauses} widened={widened}");
    }

    static void Require(bool holds, string what, int token, string form)
    {
        if (!holds)
            throw new InvalidDataException($"{what} differs in the {form} copy of {token:x8}");
    }

    static unsafe Body Read(BinaryReader dump)
    {
        byte[] bytes = dump.ReadBytes(dump.ReadInt32());
        fixed (byte* start = bytes)
            return new Body(MethodBodyBlock.Create(new BlobReader(start, bytes.Length)));
    }

    static List<(int, int)> ReadMap(BinaryReader dump)
    {
        var map = new List<(int, int)>();
        for (int count = dump.ReadInt32(); count > 0; count--, dump.ReadInt32())
            map.Add((dump.ReadInt32(), dump.ReadInt32()));
        return map;
    }
}
