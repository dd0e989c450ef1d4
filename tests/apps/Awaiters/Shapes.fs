// Shapes in F#, for Program's word Load.
module Shapes

open System.Threading.Tasks
open Awaiters

let private helper (job: Job) =
    task {
        do! Task.Delay 1
        while job.Step() do
            do! Task.Yield()
    }

let Plain (job: Job) : Task =
    task {
        do! Task.Yield()
        do! helper job // awaits in Plain
        do! Task.Yield()
    }

let WhenAll (job: Job) : Task =
    task {
        let! _ = Task.WhenAll [| helper job; helper job |] // awaits in WhenAll
        return ()
    }

let InBackground (job: Job) : Task =
    backgroundTask {
        do! helper job // awaits in InBackground
    }
