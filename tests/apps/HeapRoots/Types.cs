// The types that the tests look for. Each that is named for a place is kept alive only from there.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

#pragma warning disable CS0067, CS0649

namespace HeapRoots;

static class Statics
{
    public static Link? Chain;
    public static Dictionary<int, Order>? Orders;
    public static Pair Pair;
    public static string? Secret;
    public static Large[]? Large;
    public static Pinned[]? Pinned;
    public static InGrid[,]? Grid;
    public static object? Boxed, Collectible;
    public static Key? Key;
    public static WeakReference? Weak;
    public static ConditionalWeakTable<Key, Dependent>? Table;
    public static event Action? Changed;
    public static int Holding;
    [ThreadStatic] public static object? PerThread;
    [ThreadStatic] public static Pair PairPerThread;
}

static class Generic<T>
{
    public static T? Own;
    public static object? Kept;
    [ThreadStatic] public static object? PerThread;
}

sealed class Link
{
    public Link? Next;
    public long Padding;

    public int Count()
    {
        int count = 0;
        for (Link? it = this; it != null; it = it.Next)
            count++;
        return count;
    }
}

class Entity { public Customer? Customer; }
sealed class Order : Entity { public Pair Slot; }
struct Pair { public long Number; public Cell<object> Inner; }
struct Cell<T> { public T Value; }
struct Large { public long First, Second; }
struct Pinned { public int Number; }
struct InPinnedHandle { public int Number; }
struct Counter { int count; public void Add() => count++; }

class Listener
{
    public void OnChanged() { }
    public virtual void Virtual() { }
    public static void OnAny() { }
}

sealed class Queued { ~Queued() => Statics.Holding = 0; }

sealed class Customer;
sealed class Dependent;
sealed class InBox;
sealed class InGenericOfClass;
sealed class InGenericOfInt;
sealed class InGenericThreadStatic;
sealed class InGrid;
sealed class InHandle;
sealed class InManyGenerics;
sealed class InStaticStruct;
sealed class InStruct;
sealed class InThreadStatic;
sealed class Key;
sealed class OnLeftStack;
sealed class OnRightStack;
sealed class OnlyWeaklyHeld;
sealed class InPlugin;
