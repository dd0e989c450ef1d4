// Opens a .gcdump file with dotnet-gcdump's own reader, and prints how many nodes each type's
// nodes refer to, of each type, going from the root: "FROM <tab> TO <tab> COUNT".
using System;
using System.Collections.Generic;
using System.Reflection;

Type reader = Assembly.LoadFrom(args[0]).GetType("GCHeapDump", throwOnError: true)!;
dynamic graph = ((dynamic)Activator.CreateInstance(reader, args[1])!).MemoryGraph;
dynamic node = graph.AllocNodeStorage(), other = graph.AllocNodeStorage(), type = graph.AllocTypeNodeStorage();
var counts = new Dictionary<(string, string), int>();
var seen = new HashSet<int>();
var waiting = new Queue<dynamic>();
waiting.Enqueue(graph.RootIndex);
while (waiting.TryDequeue(out dynamic? index))
{
    string from = graph.GetNode(index, node).GetType(type).Name;
    for (dynamic child = node.GetFirstChildIndex(); (int)child >= 0; child = node.GetNextChildIndex())
    {
        string to = graph.GetNode(child, other).GetType(type).Name;
        counts[(from, to)] = counts.GetValueOrDefault((from, to)) + 1;
        if (seen.Add((int)child))
            waiting.Enqueue(child);
    }
}
foreach (((string from, string to), int count) in counts)
    Console.WriteLine($"{from}\t{to}\t{count}");
