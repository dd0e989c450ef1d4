' Shapes in Visual Basic, for Program's word Load.
Imports System.Threading.Tasks
Imports Awaiters

Public Module Shapes
    Private Async Function Helper(job As Job) As Task
        Await Task.Delay(1)
        While job.Step()
            Await Task.Yield()
        End While
    End Function

    Public Async Function Plain(job As Job) As Task
        Await Task.Yield()
        Await Helper(job) ' awaits in Plain
        Await Task.Yield()
    End Function

    Public Async Function WhenAll(job As Job) As Task
        Await Task.WhenAll(Helper(job), Helper(job)) ' awaits in WhenAll
    End Function

    Public Async Function RunAsync(job As Job) As Task
        Await Task.Run(Async Function() Await Helper(job).ContinueWith(Function(done) 1)) ' awaits in RunAsync
    End Function
End Module
