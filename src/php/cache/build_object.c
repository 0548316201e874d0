/* McProxy\Build, and the builder that is given one. */

#include "src/php/cache/deferred.h"
#include "src/php/cache/objects.h"

#define THIS_BUILD (&mcp_build_of(Z_OBJ_P(ZEND_THIS))->options)

zend_class_entry *mcp_build_class;
static zend_object_handlers handlers;

PHP_METHOD(McProxy_Build, __construct)
{
}

PHP_METHOD(McProxy_Build, ttl)
{
	zend_long ttl;
	bool is_null;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_LONG_OR_NULL(ttl, is_null)
	ZEND_PARSE_PARAMETERS_END();

	THIS_BUILD->ttl = mcp_ttl_of(ttl, is_null);
}

PHP_METHOD(McProxy_Build, tag)
{
	HashTable *tags = &THIS_BUILD->tags;
	zval *given;
	uint32_t count;

	ZEND_PARSE_PARAMETERS_START(0, -1)
		Z_PARAM_VARIADIC('*', given, count)
	ZEND_PARSE_PARAMETERS_END();

	for (uint32_t i = 0; i < count; i++) {
		zend_string *tag;

		if (!zend_parse_arg_str(&given[i], &tag, false, i + 1)) {
			zend_argument_type_error(i + 1, "must be of type string, %s given", zend_zval_type_name(&given[i]));
			RETURN_THROWS();
		}
		if (!ZSTR_LEN(tag)) {
			zend_argument_value_error(i + 1, "must not be empty");
			RETURN_THROWS();
		}
		if (zend_hash_num_elements(tags) == MCP_MOST_TAGS && !zend_hash_exists(tags, tag)) {
			zend_argument_value_error(i + 1, "must not bring the tags to more than " ZEND_TOSTR(MCP_MOST_TAGS));
			RETURN_THROWS();
		}
		zend_hash_add_empty_element(tags, tag);
	}
}

PHP_METHOD(McProxy_Build, skip)
{
	ZEND_PARSE_PARAMETERS_NONE();

	THIS_BUILD->skips = true;
}

static zend_object *create_build(zend_class_entry *class_entry)
{
	mcp_build_object *build = zend_object_alloc(sizeof(*build), class_entry);

	zend_hash_init(&build->options.tags, 0, NULL, NULL, false);
	zend_object_std_init(&build->std, class_entry);
	build->std.handlers = &handlers;
	return &build->std;
}

static void free_build(zend_object *object)
{
	zend_hash_destroy(&mcp_build_of(object)->options.tags);
	zend_object_std_dtor(object);
}

void mcp_build_adopt_class(zend_class_entry *class_entry)
{
	handlers = std_object_handlers;
	handlers.offset = offsetof(mcp_build_object, std);
	handlers.free_obj = free_build;
	handlers.clone_obj = NULL;

	class_entry->create_object = create_build;
	mcp_build_class = class_entry;
}

static zval *begin(mcp_builder *base, mcp_lookup *const *lookups, size_t count)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;

	mcp_tagged_begin(builder, lookups, count);
	object_init_ex(&builder->argument, mcp_build_class);
	mcp_build_of(Z_OBJ(builder->argument))->options.ttl = base->ttl;
	return &builder->argument;
}

static double built(mcp_builder *base, const mcp_inputs *inputs)
{
	mcp_tagged_builder *builder = (mcp_tagged_builder *) base;

	return mcp_tagged_built(builder, &mcp_build_of(Z_OBJ(builder->argument))->options, inputs);
}

const mcp_builder_hooks mcp_cache_hooks = {begin, built, mcp_tagged_describe, mcp_tagged_end, mcp_defer};
