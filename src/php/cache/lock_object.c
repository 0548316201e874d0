/* McProxy\Lock, and the method of McProxy\Cache that makes one. */

#include "src/base/platform.h"
#include "src/php/cache/objects.h"
#include "src/cache/lock.h"

#define LONGEST_OWNER 1000

typedef struct {
	mcp_user_lock lock; /* zeros unless Cache::lock() has made it */
	zend_object *cache; /* which the lock's space is part of */
	double ttl;
	zend_object std;
} lock_object;

static zend_class_entry *lock_class;
static zend_object_handlers handlers;

static lock_object *lock_of(zend_object *object)
{
	return (lock_object *) ((char *) object - offsetof(lock_object, std));
}

static bool check_ttl(uint32_t argument, zend_long ttl, bool is_lasting)
{
	if (!is_lasting && ttl <= 0) {
		zend_argument_value_error(argument, "must be greater than 0, or null for no expiry");
		return false;
	}
	return true;
}

PHP_METHOD(McProxy_Cache, lock)
{
	zend_string *name;
	zend_long ttl = 0;
	bool is_lasting = true;
	zend_string *owner = NULL;

	ZEND_PARSE_PARAMETERS_START(1, 3)
		Z_PARAM_STR(name)
		Z_PARAM_OPTIONAL
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
		Z_PARAM_STR_OR_NULL(owner)
	ZEND_PARSE_PARAMETERS_END();

	mcp_space *space = mcp_cache_begin_with(execute_data, name);
	if (!space || !check_ttl(2, ttl, is_lasting)) {
		RETURN_THROWS();
	}
	if (owner && ZSTR_LEN(owner) > LONGEST_OWNER) {
		zend_argument_value_error(3, "must not be longer than " ZEND_TOSTR(LONGEST_OWNER) " bytes");
		RETURN_THROWS();
	}
	object_init_ex(return_value, lock_class);
	lock_object *object = lock_of(Z_OBJ_P(return_value));

	object->lock = (mcp_user_lock){space, zend_string_copy(name),
		owner ? zend_string_copy(owner) : zend_strpprintf(0, "%.0F-%.0F", mcp_random_id(), mcp_random_id())};
	object->cache = Z_OBJ_P(ZEND_THIS);
	object->ttl = mcp_ttl_of(ttl, is_lasting);
	GC_ADDREF(object->cache);
}

/* For the start of a method that asks the server. */
static const mcp_user_lock *begin(zend_execute_data *execute_data)
{
	const mcp_user_lock *lock = &lock_of(Z_OBJ_P(ZEND_THIS))->lock;

	mcp_space_begin(lock->space);
	return lock;
}

PHP_METHOD(McProxy_Lock, acquire)
{
	ZEND_PARSE_PARAMETERS_NONE();

	RETURN_BOOL(mcp_user_lock_acquire(begin(execute_data), lock_of(Z_OBJ_P(ZEND_THIS))->ttl));
}

PHP_METHOD(McProxy_Lock, refresh)
{
	zend_long ttl;
	bool is_lasting;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_LONG_OR_NULL(ttl, is_lasting)
	ZEND_PARSE_PARAMETERS_END();

	if (!check_ttl(1, ttl, is_lasting)) {
		RETURN_THROWS();
	}
	RETURN_BOOL(mcp_user_lock_refresh(begin(execute_data), mcp_ttl_of(ttl, is_lasting)));
}

PHP_METHOD(McProxy_Lock, release)
{
	ZEND_PARSE_PARAMETERS_NONE();

	RETURN_BOOL(mcp_user_lock_refresh(begin(execute_data), 0));
}

PHP_METHOD(McProxy_Lock, forceRelease)
{
	ZEND_PARSE_PARAMETERS_NONE();

	RETURN_BOOL(mcp_user_lock_break(begin(execute_data)));
}

PHP_METHOD(McProxy_Lock, owner)
{
	ZEND_PARSE_PARAMETERS_NONE();

	RETURN_STR_COPY(lock_of(Z_OBJ_P(ZEND_THIS))->lock.owner);
}

PHP_METHOD(McProxy_Lock, holder)
{
	ZEND_PARSE_PARAMETERS_NONE();

	zend_string *holder = mcp_user_lock_holder(begin(execute_data));
	if (holder) {
		RETURN_STR(holder);
	}
}

static zend_object *create_lock(zend_class_entry *class_entry)
{
	lock_object *object = zend_object_alloc(sizeof(*object), class_entry);

	zend_object_std_init(&object->std, class_entry);
	object->std.handlers = &handlers;
	return &object->std;
}

static void free_lock(zend_object *std)
{
	lock_object *object = lock_of(std);

	if (object->cache) {
		zend_string_release(object->lock.name);
		zend_string_release(object->lock.owner);
		OBJ_RELEASE(object->cache);
	}
	zend_object_std_dtor(std);
}

static zend_function *refuse_constructor(zend_object *object)
{
	zend_throw_error(NULL, "Cannot directly construct McProxy\\Lock, use McProxy\\Cache::lock() instead");
	return NULL;
}

void mcp_lock_adopt_class(zend_class_entry *class_entry)
{
	handlers = std_object_handlers;
	handlers.offset = offsetof(lock_object, std);
	handlers.free_obj = free_lock;
	handlers.clone_obj = NULL;
	handlers.compare = zend_objects_not_comparable;
	handlers.get_constructor = refuse_constructor;

	class_entry->create_object = create_lock;
	lock_class = class_entry;
}
