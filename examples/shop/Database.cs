using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;

namespace Shop;

// A database in memory, on the system's SQLite library.
static class Database
{
    const string Library = "libsqlite3.so.0";
    const int Row = 100, Done = 101;

    static nint connection;

    internal static void Open()
    {
        Check(sqlite3_open(Text(":memory:"), out connection), 0);
        Query("CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, total INTEGER)");
        Query("CREATE INDEX by_customer ON orders (customer)");
        Query("""
            WITH RECURSIVE ids (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids WHERE id < 29999)
            INSERT INTO orders SELECT id, id % 10, id % 97 FROM ids
            """);
    }

    // SQLite's calls block, so they are made on the thread pool.
    internal static Task<List<int>> QueryAsync(string sql, int parameter) => Task.Run(() => Query(sql, parameter));

    // Returns the first column.
    static List<int> Query(string sql, int? parameter = null)
    {
        Check(sqlite3_prepare_v2(connection, Text(sql), -1, out nint statement, 0), 0);
        try
        {
            if (parameter is int value)
                Check(sqlite3_bind_int(statement, 1, value), 0);
            List<int> column = [];
            int status;
            while ((status = sqlite3_step(statement)) == Row)
                column.Add(sqlite3_column_int(statement, 0));
            Check(status, Done);
            return column;
        }
        finally
        {
            _ = sqlite3_finalize(statement);
        }
    }

    static byte[] Text(string text) => Encoding.UTF8.GetBytes(text + '\0');

    static void Check(int status, int expected)
    {
        if (status != expected)
            throw new InvalidOperationException($"SQLite returned {status}");
    }

    [DllImport(Library)] static extern int sqlite3_open(byte[] path, out nint connection);
    [DllImport(Library)] static extern int sqlite3_prepare_v2(nint connection, byte[] sql, int size, out nint statement, nint rest);
    [DllImport(Library)] static extern int sqlite3_bind_int(nint statement, int index, int value);
    [DllImport(Library)] static extern int sqlite3_step(nint statement);
    [DllImport(Library)] static extern int sqlite3_column_int(nint statement, int index);
    [DllImport(Library)] static extern int sqlite3_finalize(nint statement);
}
