// Gives the runtime a reason to raise each callback. The argument is the topic.
using System;
using System.Collections.Generic;
using Api;

var topics = new Dictionary<string, Action>
{
    ["loader"] = Loader.Run,
    ["threads"] = Threads.Run,
    ["objects"] = Objects.Run,
    ["gc"] = Collections.Run,
    ["code"] = Code.Run,
    ["rewrite"] = Rewrite.Run,
    ["exceptions"] = Exceptions.Run,
    ["interop"] = Interop.Run,
    ["events"] = Events.Run,
    ["metadata"] = Metadata.Run,
    ["notification"] = () => { },
};

if (args[0] == "attach")
{
    Console.WriteLine("ready");
    Console.ReadLine();
    return;
}

Probe.Publish("major", Environment.Version.Major);
Probe.Publish("build", Environment.Version.Build);
Probe.PublishClass("String", typeof(string));
Probe.PublishClass("Int32", typeof(int));
if (args[0].StartsWith("hooks", StringComparison.Ordinal))
    Hooks.Run(args[0]);
else
    topics[args[0]]();
Probe.Publish("end", 0);
