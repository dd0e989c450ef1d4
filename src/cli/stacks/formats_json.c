// Prints all of a view as one JSON object. A field that is not known is left out.
#include "cli/stacks/formats.h"
#include "util/command/json.h"

static void write_text(json *j, const char *key, const char *text)
{
    if (text && *text)
        json_string(j, key, text);
}

static void write_frame(json *j, const char *key, const stacks_view *v, uint32_t stack)
{
    static const char *const kinds[] = {[PROFILE_MANAGED] = "managed",
                                        [PROFILE_NATIVE] = "native",
                                        [PROFILE_RUNTIME] = "runtime",
                                        [PROFILE_LEAF] = "unknown",
                                        [PROFILE_UNKNOWN] = "unknown"};
    const profile_frame *frame = stacks_frame(v, stack);
    const profile_function *function = stacks_function(v, stack);
    json_begin_object(j, key);
    json_string(j, "function", function->name);
    json_string(j, "kind", kinds[function->kind]);
    if (function->mapping != PROFILE_NONE)
        json_string(j, "module", v->p->mappings[function->mapping].name);
    if (frame->line) {
        json_string(j, "file", frame->file);
        json_integer(j, "line", frame->line);
    }
    if (frame->is_before_line)
        json_bool(j, "before_line", true);
    if (frame->awaits)
        json_bool(j, "awaits", true);
    json_end_object(j);
}

static void write_stack(json *j, const stacks_view *v, uint32_t stack)
{
    json_begin_array(j, "frames");
    for (; stack; stack = v->p->stacks[stack].parent)
        write_frame(j, NULL, v, stack);
    json_end_array(j);
}

static void write_ids(json *j, const char *key, const stacks_view *v, stacks_list list)
{
    json_begin_array(j, key);
    for (size_t i = 0; i < list.count; i++)
        json_integer(j, NULL, v->threads[list.items[i]].id);
    json_end_array(j);
}

static void write_wait(json *j, const stacks_view *v, const stacks_thread *t)
{
    json_begin_object(j, "wait");
    json_string(j, "kind", stacks_wait_name(t->wait));
    write_text(j, "type", t->type);
    if (t->lock)
        json_integer(j, "lock", t->lock);
    json_bool(j, "has_timeout", t->has_timeout);
    write_ids(j, "holders", v, (stacks_list){t->holders, t->holder_count});
    json_bool(j, "holder_has_exited", t->holder_has_exited);
    if (t->readers)
        json_integer(j, "readers", t->readers);
    json_end_object(j);
}

static void write_thread(json *j, const stacks_view *v, const stacks_thread *t)
{
    json_begin_object(j, NULL);
    json_integer(j, "id", t->id);
    json_string(j, "name", t->name);
    json_string(j, "state", t->state);
    json_integer(j, "group", t->group);
    json_bool(j, "idle", t->is_idle);
    json_bool(j, "pool_worker", t->is_busy_worker);
    json_bool(j, "blocks_suspension", t->blocks_pause);
    write_text(j, "route", t->route);
    write_text(j, "kernel", t->kernel);
    if (t->site)
        write_frame(j, "site", v, t->site);
    if (t->wait != STACKS_WAIT_NONE)
        write_wait(j, v, t);
    json_end_object(j);
}

static void write_deadlocks(json *j, const stacks_view *v)
{
    json_begin_array(j, "deadlocks");
    for (const stacks_deadlock *d = v->deadlocks; d < v->deadlocks + v->deadlock_count; d++) {
        json_begin_object(j, NULL);
        write_ids(j, "threads", v, d->threads);
        json_bool(j, "has_timeout", d->has_timeout);
        json_integer(j, "behind", d->behind);
        json_end_object(j);
    }
    json_end_array(j);
}

static void write_pool(json *j, const stacks_view *v)
{
    json_begin_object(j, "thread_pool");
    json_bool(j, "starved", v->pool.is_starved);
    json_integer(j, "threads", v->pool.threads);
    json_integer(j, "busy", v->pool.busy);
    json_integer(j, "blocked", v->pool.blocked);
    json_integer(j, "queued", v->pool.queued);
    json_end_object(j);
}

static void write_chains(json *j, const stacks_view *v)
{
    static const char *const counts[] = {[STACKS_COUNTS_INCOMPLETE] = "incomplete",
                                         [STACKS_COUNTS_ESTIMATED] = "estimated",
                                         [STACKS_COUNTS_EXACT] = "exact"};
    json_begin_object(j, "async");
    json_string(j, "counts", counts[v->counts]);
    json_integer(j, "searched_percent", v->searched_percent);
    json_begin_array(j, "chains");
    for (const stacks_chain *c = v->chains; c < v->chains + v->chain_count; c++) {
        json_begin_object(j, NULL);
        json_integer(j, "count", c->count);
        json_string(j, "state", c->state);
        json_bool(j, "idle", c->is_idle);
        write_text(j, "awaited", c->type);
        write_text(j, "route", c->route);
        if (c->site)
            write_frame(j, "site", v, c->site);
        write_stack(j, v, c->stack);
        json_end_object(j);
    }
    json_end_array(j);
    json_end_object(j);
}

static void write_threads(json *j, const stacks_view *v)
{
    json_begin_array(j, "threads");
    for (size_t i = 0; i < v->thread_count; i++)
        write_thread(j, v, &v->threads[i]);
    json_end_array(j);
    json_begin_array(j, "groups");
    for (const stacks_list *group = v->groups; group < v->groups + v->group_count; group++) {
        json_begin_object(j, NULL);
        write_ids(j, "threads", v, *group);
        write_stack(j, v, v->threads[*group->items].stack);
        json_end_object(j);
    }
    json_end_array(j);
}

void stacks_write_json(FILE *out, const stacks_view *v)
{
    json j = {.to = sink_open(out)};
    json_begin_object(&j, NULL);
    json_integer(&j, "pid", (uint64_t)v->pid);
    write_text(&j, "program", v->p->process.command);
    write_text(&j, "runtime", v->p->process.runtime);
    write_text(&j, "failure", v->failure);
    json_bool(&j, "suspended", v->is_paused);
    write_deadlocks(&j, v);
    if (v->pool.is_known)
        write_pool(&j, v);
    write_threads(&j, v);
    if (v->counts != STACKS_COUNTS_ABSENT)
        write_chains(&j, v);
    json_begin_array(&j, "notes");
    for (size_t i = 0; i < v->p->note_count; i++)
        json_string(&j, NULL, v->p->notes[i].text);
    json_end_array(&j);
    json_end_object(&j);
    fputc('\n', sink_close(j.to));
}
