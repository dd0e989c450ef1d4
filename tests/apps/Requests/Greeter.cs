// A service of Grpc.AspNetCore, bound by hand so that it needs no generated code.
#if GRPC
using System.Threading.Tasks;
using Grpc.Core;

namespace Requests;

[BindServiceMethod(typeof(GreeterBase), nameof(BindService))]
public abstract class GreeterBase
{
    public abstract Task<byte[]> Hello(byte[] request, ServerCallContext context);
    public abstract Task<byte[]> Refuse(byte[] request, ServerCallContext context);
    public abstract Task<byte[]> Abandon(byte[] request, ServerCallContext context);

    public static void BindService(ServiceBinderBase binder, GreeterBase service)
    {
        Marshaller<byte[]> bytes = Marshallers.Create(it => it, it => it);
        foreach (string name in new[] { nameof(Hello), nameof(Refuse), nameof(Abandon) })
            binder.AddMethod(new(MethodType.Unary, "test.Greeter", name, bytes, bytes), (UnaryServerMethod<byte[], byte[]>?)null);
    }
}

public sealed class Greeter : GreeterBase
{
    public override async Task<byte[]> Hello(byte[] request, ServerCallContext context)
    {
        await Task.Delay(1);
        Work.Grpc();
        return request;
    }

    // With no response begun, the status goes among the headers.
    public override Task<byte[]> Refuse(byte[] request, ServerCallContext context) =>
        throw new RpcException(new Status(StatusCode.NotFound, ""));

    public override async Task<byte[]> Abandon(byte[] request, ServerCallContext context)
    {
        await context.WriteResponseHeadersAsync([]);
        throw new RpcException(new Status(StatusCode.Internal, ""));
    }
}
#endif
