// FuzzSeeds signature|il ASSEMBLY: prints the assembly's signatures or method bodies, a line of
// hexadecimal each, in the form that the fuzz target of that name takes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

static class Program
{
    static void Main(string[] args)
    {
        using var file = new PEReader(File.OpenRead(args[1]));
        MetadataReader md = file.GetMetadataReader();
        using var output = new StreamWriter(Console.OpenStandardOutput());
        foreach (byte[] seed in args[0] == "il" ? Bodies(file, md) : Signatures(md))
            output.WriteLine(Convert.ToHexString(seed));
    }

    static IEnumerable<byte[]> Signatures(MetadataReader md) =>
        new[] { TableIndex.MethodDef, TableIndex.Field, TableIndex.MemberRef, TableIndex.StandAloneSig, TableIndex.TypeSpec }
            .SelectMany(table => Enumerable.Range(1, md.GetTableRowCount(table))
                .Select(row => md.GetBlobBytes(SignatureOf(md, MetadataTokens.EntityHandle(table, row)))));

    static BlobHandle SignatureOf(MetadataReader md, EntityHandle handle) => handle.Kind switch
    {
        HandleKind.MethodDefinition => md.GetMethodDefinition((MethodDefinitionHandle)handle).Signature,
        HandleKind.FieldDefinition => md.GetFieldDefinition((FieldDefinitionHandle)handle).Signature,
        HandleKind.MemberReference => md.GetMemberReference((MemberReferenceHandle)handle).Signature,
        HandleKind.StandaloneSignature => md.GetStandaloneSignature((StandaloneSignatureHandle)handle).Signature,
        HandleKind.TypeSpecification => md.GetTypeSpecification((TypeSpecificationHandle)handle).Signature,
        _ => SignatureOf(md, md.GetMethodSpecification((MethodSpecificationHandle)handle).Method),
    };

    // The number of parameters, whether there is a `this`, and whether there is a result.
    static byte ShapeOf(MetadataReader md, EntityHandle method)
    {
        BlobReader blob = md.GetBlobReader(SignatureOf(md, method));
        SignatureHeader header = blob.ReadSignatureHeader();
        if (header.IsGeneric)
            blob.ReadCompressedInteger();
        int parameters = blob.ReadCompressedInteger();
        bool returns = blob.RemainingBytes > 0 && blob.ReadSignatureTypeCode() != SignatureTypeCode.Void;
        return (byte)(parameters << 2 | (header.IsInstance ? 2 : 0) | (returns ? 1 : 0));
    }

    static IEnumerable<byte[]> Bodies(PEReader file, MetadataReader md)
    {
        foreach (MethodDefinitionHandle method in md.MethodDefinitions)
        {
            int address = md.GetMethodDefinition(method).RelativeVirtualAddress;
            if (address == 0)
                continue;
            byte[] body = [.. file.GetSectionData(address).GetContent(0, file.GetMethodBody(address).Size)];
            // A seed need not be perfect, so whatever looks like a call is taken for one.
            for (int at = 0; at + 5 <= body.Length; at++)
            {
                int token = BitConverter.ToInt32(body, at + 1), row = token & 0xffffff;
                if (body[at] is 0x28 or 0x29 or 0x6f or 0x73 && token >> 24 is 0x06 or 0x0a or 0x11 or 0x2b
                    && row > 0 && row <= md.GetTableRowCount((TableIndex)(token >> 24)))
                    (body[at + 1], body[at + 2]) = (ShapeOf(md, MetadataTokens.EntityHandle(token)), 1);
            }
            yield return [ShapeOf(md, method), .. body];
        }
    }
}
