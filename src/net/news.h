/* What the host's workers tell each other of a server's health, so that one's timeout spares the rest. It is a record
 * of the host store that changes by cas. Without that store, or if the record is lost, each worker keeps its own view.
 */

#ifndef MCP_NEWS_H
#define MCP_NEWS_H

#include "src/net/server.h"

/* Gives the server its scope and its row, for the user that this process now runs as. */
void mcp_news_subscribe(mcp_server *server, uint64_t user);

static inline bool mcp_news_waiting(const mcp_server *server)
{
	return mcp_word_get(&server->row->health) != server->news_token;
}

/* Brings the server's health up to date. with_cause: its fault's cause too. */
void mcp_news_read(mcp_server *server, bool with_cause);

/* False if another worker has published news since the last read. The caller must then read it and repeat its
 * change. */
bool mcp_news_publish(mcp_server *server);

/* Logs the end of an outage that lasted so many seconds. For the one worker that has published it. */
void mcp_news_log_return(const mcp_server *server, double seconds);

/* The health that has been published for a row's server, or all zeros. */
mcp_health mcp_news_of(mcp_row *row);

/* The same, with the cause of its latest failure. */
mcp_health mcp_news_with_cause(mcp_row *row, char cause[MCP_CAUSE_SIZE]);

#endif
