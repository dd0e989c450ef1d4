// What a method body means, apart from how it is encoded: short forms are spelled out, offsets
// become instruction numbers, and `break`, which serves as padding, is dropped.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Text.RegularExpressions;

sealed class Body
{
    sealed record Form(OpCode Written, OpCode General, long? Implied);

    static readonly OpCode[] All = [.. typeof(OpCodes).GetFields().Select(f => (OpCode)f.GetValue(null))];
    static readonly Dictionary<short, Form> Forms = All.ToDictionary(op => op.Value, FormOf);

    // A switch is followed by an entry for each of its targets.
    public readonly List<(short Opcode, long Operand)> Code = [];
    public readonly List<int> Offsets = [];
    public readonly List<(ExceptionRegionKind, int, int, int, int, int)> Clauses = [];
    public readonly (int Token, bool Zeroed) Locals;
    public readonly int MaxStack, Size, LongBranches;

    readonly List<(OpCode Op, long Operand, int[] Targets)> instructions = [];

    public Body(MethodBodyBlock block)
    {
        BlobReader il = block.GetILReader();
        while (il.RemainingBytes > 0)
        {
            int offset = il.Offset;
            byte first = il.ReadByte();
            Form form = Forms[first == 0xFE ? (short)(0xFE00 | il.ReadByte()) : first];
            long operand = form.Implied ?? ReadOperand(ref il, form.Written.OperandType);
            if (form.Written == OpCodes.Break)
                continue;
            LongBranches += form.Written.OperandType == OperandType.InlineBrTarget ? 1 : 0;
            int[] targets = ReadTargets(ref il, form.General.OperandType, operand);
            instructions.Add((form.General, operand, targets));
            Offsets.Add(offset);
        }
        foreach ((OpCode op, long operand, int[] targets) in instructions)
        {
            Code.Add((op.Value, op.OperandType == OperandType.InlineBrTarget ? 0 : operand));
            foreach (int target in targets)
                Code.Add((-1, Number(target)));
        }
        foreach (ExceptionRegion r in block.ExceptionRegions)
            Clauses.Add((r.Kind, Number(r.TryOffset), Number(r.TryOffset + r.TryLength),
                Number(r.HandlerOffset), Number(r.HandlerOffset + r.HandlerLength),
                r.Kind == ExceptionRegionKind.Filter ? Number(r.FilterOffset) : MetadataTokens.GetToken(r.CatchType)));
        bool hasMemory = !block.LocalSignature.IsNil || instructions.Exists(i => i.Op == OpCodes.Localloc);
        Locals = (MetadataTokens.GetToken(block.LocalSignature), hasMemory && block.LocalVariablesInitialized);
        (MaxStack, Size) = (block.MaxStack, il.Length);
    }

    static Form FormOf(OpCode op)
    {
        Match parts = Regex.Match(op.Name, @"^(.*?)(?:\.s|\.(\d|m1))?$");
        string digit = parts.Groups[2].Value;
        long? implied = digit == "" ? null : digit == "m1" ? -1 : long.Parse(digit);
        return new Form(op, All.First(other => other.Name == parts.Groups[1].Value), implied);
    }

    static long ReadOperand(ref BlobReader il, OperandType type) => type switch
    {
        OperandType.InlineNone => 0,
        OperandType.ShortInlineVar => il.ReadByte(),
        OperandType.ShortInlineI or OperandType.ShortInlineBrTarget => il.ReadSByte(),
        OperandType.InlineVar => il.ReadUInt16(),
        OperandType.InlineI8 or OperandType.InlineR => il.ReadInt64(),
        _ => il.ReadInt32(),
    };

    static int[] ReadTargets(ref BlobReader il, OperandType type, long operand)
    {
        if (type != OperandType.InlineSwitch)
            return type == OperandType.InlineBrTarget ? [il.Offset + (int)operand] : [];
        var targets = new int[operand];
        int end = il.Offset + 4 * targets.Length;
        for (int n = 0; n < targets.Length; n++)
            targets[n] = end + il.ReadInt32();
        return targets;
    }

    // Padding counts as part of the instruction that follows it.
    int Number(int offset)
    {
        int found = Offsets.BinarySearch(offset);
        return found >= 0 ? found : ~found;
    }

    // By the single forward scan of ECMA-335 III.1.7.5.
    public int DeepestStack(MetadataReader metadata)
    {
        var known = new int[instructions.Count];
        foreach ((ExceptionRegionKind kind, _, _, int handler, _, int filter) in Clauses)
        {
            known[handler] = kind is ExceptionRegionKind.Catch or ExceptionRegionKind.Filter ? 1 : 0;
            if (kind == ExceptionRegionKind.Filter)
                known[filter] = 1;
        }
        int deepest = 0, depth = 0;
        for (int n = 0; n < known.Length; n++)
        {
            (OpCode op, long operand, int[] targets) = instructions[n];
            depth = Math.Max(depth, known[n]);
            deepest = Math.Max(deepest, depth);
            depth = op == OpCodes.Leave ? 0 : depth + Effect(metadata, op, (int)operand);
            foreach (int target in targets)
                known[Number(target)] = depth;
            if (op.FlowControl is FlowControl.Branch or FlowControl.Return or FlowControl.Throw)
                depth = 0;
        }
        return deepest;
    }

    static readonly Dictionary<StackBehaviour, int> Counts = Enum.GetValues<StackBehaviour>().ToDictionary(
        b => b, b => b.ToString().EndsWith('0') ? 0 : b.ToString().Split('_').Length);

    static int Effect(MetadataReader metadata, OpCode op, int token)
    {
        if (op.FlowControl != FlowControl.Call)
            return Counts[op.StackBehaviourPush] - Counts[op.StackBehaviourPop];
        BlobReader signature = metadata.GetBlobReader(SignatureOf(metadata, MetadataTokens.EntityHandle(token)));
        SignatureHeader header = signature.ReadSignatureHeader();
        if (header.IsGeneric)
            signature.ReadCompressedInteger();
        int taken = signature.ReadCompressedInteger();
        if (op == OpCodes.Newobj)
            return 1 - taken;
        taken += (header.IsInstance && !header.HasExplicitThis ? 1 : 0) + (op == OpCodes.Calli ? 1 : 0);
        SignatureTypeCode result;
        while ((result = signature.ReadSignatureTypeCode()) is SignatureTypeCode.RequiredModifier or SignatureTypeCode.OptionalModifier)
            signature.ReadTypeHandle();
        return (result == SignatureTypeCode.Void ? 0 : 1) - taken;
    }

    static BlobHandle SignatureOf(MetadataReader metadata, EntityHandle callee) => callee.Kind switch
    {
        HandleKind.MethodDefinition => metadata.GetMethodDefinition((MethodDefinitionHandle)callee).Signature,
        HandleKind.MemberReference => metadata.GetMemberReference((MemberReferenceHandle)callee).Signature,
        HandleKind.StandaloneSignature => metadata.GetStandaloneSignature((StandaloneSignatureHandle)callee).Signature,
        _ => SignatureOf(metadata, metadata.GetMethodSpecification((MethodSpecificationHandle)callee).Method),
    };
}
