// A library to load and free again and again, with enough work in it to be sampled.
int plugin_answer(void)
{
    volatile int sum = 0;
    for (int i = 0; i < 20000; i++)
        sum += i & 1;
    return sum;
}
