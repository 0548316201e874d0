/* The store is a stack of layers. Each is given a list of commands, and leaves each with its result: it answers some
 * itself, adds some of its own, and passes the rest down. No layer knows which others there are. */
#ifndef MCP_LAYER_H
#define MCP_LAYER_H

#include "src/format/format.h"
#include "src/net/server.h"

/* The list is not empty, and stays as it is. A lone read's item may be borrowed; in a longer list each owns its data.
 */
typedef struct mcp_layer {
	void (*run)(const struct mcp_layer *below, mcp_command *const *commands, size_t count);
} mcp_layer;

/* The start of a call's view of markers: what the latest read has shown of them, beyond each value's verdict. */
typedef struct {
	double broken_at; /* Unix time at which the youngest was made; the time of the read if one is missing */
	mcp_server *lost; /* the server of a tag, if that is out */
} mcp_view_news;

static inline const mcp_view_news *mcp_news_of_view(const struct mcp_view *view)
{
	return (const mcp_view_news *) view;
}

/* From the top down, in mcproxy.c. */
extern const mcp_layer mcp_stack[];

static zend_always_inline void mcp_layer_run(const mcp_layer *layer, mcp_command *const *commands, size_t count)
{
	layer->run(layer + 1, commands, count);
}

typedef void mcp_layer_function(const mcp_layer *below, mcp_command *const *commands, size_t count);

mcp_layer_function mcp_layer_guard, mcp_layer_tags, mcp_layer_host, mcp_layer_prefetch, mcp_layer_network;

#endif
