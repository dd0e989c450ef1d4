// Checks a chain against the names of the frames that it was found from, which a signal handler
// cannot do, and turns its links into frames.
#include "agent/async/logical_stack.h"

#include "agent/async/suspended_code.h"
#include "agent/code/code_map.h"
#include "agent/code/watched_methods.h"
#include "util/hash_map.h"
#include "util/prefix.h"

#include <string.h>

typedef enum {
    FRAME_OTHER = 1,
    FRAME_BOX, // a method of a box, or a stub
    FRAME_MOVE_NEXT,
    FRAME_PARALLEL_LOOP,
} frame_role;

typedef struct {
    frame_role role;
    uint32_t name_hash;
} named_frame;

static hash_map named_frames; // by frame: the role << 32 | the hash

static frame_role role_of_name(const char *name)
{
    static const char move_next[] = ".MoveNext()", loop[] = "System.Threading.Tasks.Parallel.";
    size_t length = strlen(name);
    if (!length || strstr(name, "StateMachineBox<"))
        return FRAME_BOX;
    if (length >= sizeof move_next && strcmp(name + length - strlen(move_next), move_next) == 0)
        return FRAME_MOVE_NEXT;
    return str_starts_with(name, loop) ? FRAME_PARALLEL_LOOP : FRAME_OTHER;
}

static named_frame name_frame(cameo_scope *s, code_frame frame)
{
    uint64_t both = hash_map_get(&named_frames, frame.bits);
    if (!both) {
        cameo_mark mark = cameo_scope_mark(s);
        const char *name = code_map_method_name(s, frame);
        both = (uint64_t)role_of_name(name) << 32 | suspended_code_hash(name);
        cameo_scope_reset(s, mark);
        hash_map_cache(&named_frames, frame.bits, both);
    }
    return (named_frame){(frame_role)(both >> 32), (uint32_t)both};
}

// The first frame below an anchor that is not the box's own: its index, and what it is.
static named_frame find_callee(cameo_scope *s, const code_frame *frames, size_t anchor,
                               size_t *index)
{
    named_frame named = {FRAME_BOX, 0};
    for (*index = anchor;
         *index > 0 && anchor - *index < ASYNC_MAX_ANCHOR_DISTANCE && named.role == FRAME_BOX;)
        named = name_frame(s, frames[--*index]);
    return named;
}

typedef struct {
    suspended_code code;
    recording_frame frame; // with no code if the link is no async method
    bool ends_chain;       // the links after it, and the chain's end, are not to be trusted
} resolved_link;

// A link whose class was not known has been climbed from as a plain task is.
static bool is_climbed_as_task(cameo_scope *s, const heap_class *of)
{
    heap_class object = *of;
    if (of->kind == HEAP_BOX && !of->machine.state &&
        !heap_learn_class(s, of->machine_class, &object))
        return false;
    return (of->kind == HEAP_TASK || of->kind == HEAP_BOX) && !object.machine.promise &&
           !object.machine.loop;
}

static resolved_link resolve_link(cameo_scope *s, recording_writer *writer,
                                  const async_chain *chain, const async_link *link)
{
    resolved_link found = {.ends_chain = true};
    heap_class of;
    if (!link->method_table) {
        code_map_resolve(s, writer, &link->suspended_at, 1, &found.frame);
        found.ends_chain = found.frame.code == RECORDING_CODE_UNKNOWN;
    } else if (heap_learn_class(s, link->method_table, &of) &&
               heap_learn_was_loaded(&of, chain->time)) {
        int32_t state = link->state;
        const heap_object *copy = link->copy ? &chain->copies[link->copy - 1] : NULL;
        if (copy && of.machine.state && of.machine.state + sizeof state <= copy->size)
            state = heap_object_int32(copy, of.machine.state);
        if (of.machine_class)
            found.code = suspended_code_of(s, writer, &of);
        found.frame = (recording_frame){found.code.code, state < 0 ? 0 : (uint32_t)state + 1};
        found.ends_chain = (of.kind != HEAP_TASK && !found.code.code) ||
                           (link->is_provisional && !is_climbed_as_task(s, &of));
    }
    return found;
}

static recording_frame mark_frame(recording_async_mark mark)
{
    return (recording_frame){RECORDING_CODE_ASYNC, mark};
}

// Writes the awaiters from link `first` on, and the mark of their end. Returns how many frames.
static size_t resolve_awaiters(cameo_scope *s, recording_writer *writer, const async_chain *chain,
                               size_t first, recording_frame *frames)
{
    size_t count = 0;
    recording_async_mark end = chain->end;
    for (size_t i = 0; i < chain->link_count; i++) {
        resolved_link link = resolve_link(s, writer, chain, &chain->links[i]);
        if (i >= first && link.frame.code)
            frames[count++] = link.frame;
        if (link.ends_chain) {
            end = RECORDING_ASYNC_UNKNOWN;
            break;
        }
    }
    frames[count++] = mark_frame(end);
    return count;
}

typedef struct {
    size_t callees; // how many frames at the leaf's end belong to what is running; 0 if nothing is
    bool has_chain;
} split;

static split check_claim(cameo_scope *s, recording_writer *writer, const code_frame *frames,
                         async_running running, const async_chain *chain)
{
    size_t index = 0;
    named_frame callee = find_callee(s, frames, running.anchor, &index);
    if (running.kind == ASYNC_RUNS_TASK)
        return (split){running.anchor, true};
    if (running.kind == ASYNC_RUNS_CONTINUATION)
        return (split){index + 1, true};
    if (running.kind == ASYNC_RUNS_PARALLEL_LOOP && callee.role == FRAME_PARALLEL_LOOP)
        return (split){index + 1, true};
    if (callee.role != FRAME_MOVE_NEXT)
        return (split){0, false};
    bool is_same = running.kind == ASYNC_RUNS_STATE_MACHINE && chain->link_count &&
                   resolve_link(s, writer, chain, chain->links).code.name_hash == callee.name_hash;
    return (split){index + 1, is_same};
}

// An anchor nearer to the leaf than the chain's may have resumed a method whose box was not found.
static split find_split(cameo_scope *s, recording_writer *writer, const code_frame *frames,
                        size_t count, async_running running, const async_chain *chain)
{
    for (size_t anchor = 1; anchor < count; anchor++) {
        watched_method is = watched_methods_find(frames[anchor]);
        size_t index = 0;
        if (anchor == running.anchor) {
            split found = check_claim(s, writer, frames, running, chain);
            if (found.callees)
                return found;
        } else if (watched_method_is_anchor(is) &&
                   (find_callee(s, frames, anchor, &index).role == FRAME_MOVE_NEXT ||
                    is == WATCHED_DISPATCH_CONTINUATIONS)) {
            return (split){index + 1, false};
        }
    }
    return (split){0, false};
}

logical_stack logical_stack_intern(cameo_scope *s, recording_writer *writer,
                                   const code_frame *frames, size_t count, async_running running,
                                   const async_chain *chain, recording_frame *room)
{
    // Resolved at the far end of the room, and moved back around the awaiters.
    recording_frame *own = room + LOGICAL_STACK_MAX_FRAMES - count;
    code_map_resolve(s, writer, frames, count, own);
    split at = {0};
    if (heap_classes_are_usable())
        at = find_split(s, writer, frames, count, running, chain);

    size_t length = at.callees;
    memmove(room, own, at.callees * sizeof *own);
    if (at.callees) {
        room[length++] = mark_frame(RECORDING_ASYNC_RESUMED);
        if (at.has_chain)
            length += resolve_awaiters(s, writer, chain, running.kind == ASYNC_RUNS_STATE_MACHINE,
                                       room + length);
        else
            room[length++] = mark_frame(RECORDING_ASYNC_UNKNOWN);
    }
    if (running.kind == ASYNC_RUNS_TASK && at.has_chain && length == at.callees + 2)
        length = at.callees; // its links were plain tasks
    memmove(room + length, own + at.callees, (count - at.callees) * sizeof *own);
    length += count - at.callees;
    return (logical_stack){length ? recording_intern_stack(writer, room, length) : 0,
                           chain->link_count && !at.has_chain};
}

uint32_t logical_stack_intern_suspended(cameo_scope *s, recording_writer *writer,
                                        const async_chain *chain, recording_frame *room)
{
    return recording_intern_stack(writer, room, resolve_awaiters(s, writer, chain, 0, room));
}

void logical_stack_clear(void)
{
    hash_map_clear(&named_frames);
    suspended_code_clear();
}
