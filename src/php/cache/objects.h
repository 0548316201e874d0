/* The objects behind McProxy\Cache and McProxy\Build. */

#ifndef MCP_OBJECTS_H
#define MCP_OBJECTS_H

#include "src/cache/builder.h"

typedef struct {
	mcp_space space;       /* its prefix is NULL until the constructor has run */
	mcp_settings settings; /* the pool's, if it was given options */
	zend_object std;
} mcp_cache;

typedef struct {
	mcp_build_options options;
	zend_object std;
} mcp_build_object;

extern zend_class_entry *mcp_cache_class, *mcp_build_class;

static inline mcp_cache *mcp_cache_of(zend_object *object)
{
	return (mcp_cache *) ((char *) object - offsetof(mcp_cache, std));
}

static inline mcp_build_object *mcp_build_of(zend_object *object)
{
	return (mcp_build_object *) ((char *) object - offsetof(mcp_build_object, std));
}

/* For the start of a method. NULL if it has thrown. */
static inline mcp_space *mcp_cache_begin(zend_execute_data *execute_data)
{
	mcp_space *space = &mcp_cache_of(Z_OBJ_P(ZEND_THIS))->space;

	if (UNEXPECTED(!space->prefix)) {
		zend_throw_error(NULL, "McProxy\\Cache has not been constructed");
		return NULL;
	}
	mcp_space_begin(space);
	return space;
}

/* mcp_cache_begin() for a method whose first argument is a key. */
static inline mcp_space *mcp_cache_begin_with(zend_execute_data *execute_data, const zend_string *key)
{
	if (UNEXPECTED(!ZSTR_LEN(key))) {
		zend_argument_value_error(1, "must not be empty");
		return NULL;
	}
	return mcp_cache_begin(execute_data);
}

static inline double mcp_ttl_of(zend_long ttl, bool is_null)
{
	return is_null ? INFINITY : (double) ttl;
}

extern const mcp_builder_hooks mcp_cache_hooks;

void mcp_build_adopt_class(zend_class_entry *class_entry);
void mcp_lock_adopt_class(zend_class_entry *class_entry);

#endif
