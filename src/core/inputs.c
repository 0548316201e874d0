#include "src/core/inputs.h"

#include "zend_fibers.h"

void mcp_inputs_begin(mcp_inputs *inputs)
{
	*inputs = (mcp_inputs){MCP_G(builders), EG(current_fiber_context), INFINITY, NULL};
	MCP_G(builders) = inputs;
}

/* Builders in Fibers end in any order, and a fatal error in any of them has emptied the whole list. */
void mcp_inputs_end(mcp_inputs *inputs)
{
	for (mcp_inputs **link = &MCP_G(builders); *link; link = &(*link)->next) {
		if (*link == inputs) {
			*link = inputs->next;
			break;
		}
	}
	mcp_inputs_limit(inputs->fresh_until);
}

/* A Fiber that has no builder of its own works for whoever has resumed it. */
mcp_inputs *mcp_inputs_current(void)
{
	zend_fiber_context *fiber = MCP_G(builders) ? EG(current_fiber_context) : NULL;

	for (; fiber; fiber = fiber->kind == zend_ce_fiber ? zend_fiber_from_context(fiber)->caller : NULL) {
		for (mcp_inputs *inputs = MCP_G(builders); inputs; inputs = inputs->next) {
			if (inputs->fiber == fiber) {
				return inputs;
			}
		}
	}
	return NULL;
}

void mcp_inputs_limit(double fresh_until)
{
	mcp_inputs *inputs = mcp_inputs_current();

	if (inputs) {
		inputs->fresh_until = fmin(inputs->fresh_until, fresh_until);
	}
}
