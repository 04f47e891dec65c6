import { readFile } from 'node:fs/promises';

/** @typedef {{ query: import('@kinema/movement-waypoint').SqlQuery, close(): unknown }} Database */

/**
 * Connects to MySQL or MariaDB if there is a URL, and otherwise makes an SQLite database of a file in memory.
 * @param {string | undefined} url
 * @param {URL} [file]
 * @returns {Promise<Database>}
 */
export async function openDatabase(url, file = new URL('routes.sql', import.meta.url)) {
  if (url) {
    const connection = await (await import('mysql2/promise')).createConnection(url);
    return { query: (sql, parameters) => connection.execute(sql, parameters), close: () => connection.end() };
  }
  const database = new (await (await import('sql.js')).default()).Database();
  database.run(await readFile(file, 'utf8'));
  return { query: (sql, parameters) => database.exec(sql, parameters), close: () => database.close() };
}
