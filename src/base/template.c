/* A template is a pair: the names of its classes as keys, and a node. A node is a pair too. It stands for an array or
 * an object, and within the contents of the last two kinds every array is a node:
 *
 *     [false, an array of plain data]    [true, an array's contents]    [a class's position, an object's contents] */

#include "src/base/template.h"
#include "src/base/frozen.h"

#include "ext/standard/php_incomplete_class.h"
#include "zend_exceptions.h"

static void make_pair(zval *pair, zval *first, zval *second)
{
	ZVAL_ARR(pair, zend_new_pair(first, second));
}

static zval *part_of(const zval *pair, zend_ulong index)
{
	return zend_hash_index_find(Z_ARRVAL_P(pair), index);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
bool mcp_needs_template(const zval *value)
{
	const zval *element;

	if (Z_TYPE_P(value) != IS_ARRAY) {
		return Z_TYPE_P(value) > IS_ARRAY;
	}
	ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(value), element) {
		if (mcp_needs_template(element)) {
			return true;
		}
	}
	ZEND_HASH_FOREACH_END();
	return false;
}

/* Whether an object of the class is made by no more than its properties and its __wakeup() or __unserialize(). */
static bool is_ordinary(const zend_class_entry *class)
{
	const uint32_t unfit = ZEND_ACC_NOT_SERIALIZABLE | ZEND_ACC_ENUM | ZEND_ACC_INTERFACE | ZEND_ACC_TRAIT
		| ZEND_ACC_EXPLICIT_ABSTRACT_CLASS;

	return class && !(class->ce_flags & unfit)
		&& (class->__unserialize || (!class->serialize && !class->create_object));
}

typedef struct {
	HashTable *classes; /* their positions, by name */
	size_t objects;
	bool is_classless;
} maker;

static bool make_node(zval *node, zval *value, maker *maker, unsigned depth);

/* A classless object's first property is the name of its class. NOLINTNEXTLINE(misc-no-recursion) */
static bool make_contents(zval *contents, HashTable *members, bool is_object, maker *maker, unsigned depth)
{
	zend_ulong index;
	zend_string *key;
	zval *member;
	zval node;

	array_init_size(contents, zend_hash_num_elements(members));
	ZEND_HASH_FOREACH_KEY_VAL(members, index, key, member) {
		if (is_object && key && maker->is_classless && zend_string_equals_literal(key, MAGIC_MEMBER)) {
			continue;
		}
		if ((is_object && !key) || !make_node(&node, member, maker, depth + 1)) {
			zval_ptr_dtor(contents);
			return false;
		}
		key ? zend_hash_add_new(Z_ARRVAL_P(contents), key, &node)
			: zend_hash_index_add_new(Z_ARRVAL_P(contents), index, &node);
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

static bool find_class(zval *position, zend_object *object, maker *maker)
{
	if (object->ce != (maker->is_classless ? PHP_IC_ENTRY : zend_standard_class_def)) {
		return false;
	}
	zend_string *name = maker->is_classless ? php_lookup_class_name(object) : zend_string_copy(object->ce->name);
	bool is_fit = name && is_ordinary(zend_lookup_class_ex(name, NULL, ZEND_FETCH_CLASS_NO_AUTOLOAD));

	if (is_fit) {
		ZVAL_LONG(position, zend_hash_num_elements(maker->classes));
		zend_hash_add(maker->classes, name, position);
		ZVAL_COPY_VALUE(position, zend_hash_find(maker->classes, name));
		maker->objects++;
	}
	if (name) {
		zend_string_release(name);
	}
	return is_fit;
}

/* A count above 1 means that the object is in two places. NOLINTNEXTLINE(misc-no-recursion) */
static bool make_node(zval *node, zval *value, maker *maker, unsigned depth)
{
	bool is_object = Z_TYPE_P(value) == IS_OBJECT;
	zval kind;
	zval contents;

	if (Z_TYPE_P(value) < IS_ARRAY) {
		ZVAL_COPY(node, value);
		return true;
	}
	ZVAL_BOOL(&kind, mcp_needs_template(value));
	if (Z_TYPE(kind) == IS_FALSE) {
		ZVAL_COPY(&contents, value);
	} else if (Z_TYPE_P(value) > IS_OBJECT || Z_REFCOUNT_P(value) > 1 || depth == MCP_MOST_KEPT_DEPTH
		|| (is_object && !find_class(&kind, Z_OBJ_P(value), maker))
		|| !make_contents(&contents, is_object ? Z_OBJPROP_P(value) : Z_ARRVAL_P(value), is_object, maker, depth)) {
		return false;
	}
	make_pair(node, &kind, &contents);
	return true;
}

size_t mcp_template_make(zval *template, zval *value, bool is_classless)
{
	maker maker = {zend_new_array(0), 0, is_classless};
	zval classes;
	zval node;

	ZVAL_ARR(&classes, maker.classes);
	if (!mcp_needs_template(value) || !make_node(&node, value, &maker, 0)) {
		zval_ptr_dtor(&classes);
		return 0;
	}
	make_pair(template, &classes, &node);
	return maker.objects;
}

/* An object that is still to be woken, or whose destructor must not run if the value is given up. */
typedef struct {
	zend_object *object;
	zend_function *waker; /* __unserialize(), __wakeup() or NULL */
	zval data;            /* for the first */
} sleeper;

typedef struct {
	zend_class_entry **classes;
	zend_stack sleepers; /* each object after those inside it, which is the order of waking */
	bool is_exact;
} instantiation;

/* Any other name may be that of a property whose visibility has changed, or may call for a warning. */
static bool may_be_dynamic(const zend_class_entry *class, zend_string *name)
{
#if PHP_VERSION_ID >= 80200
	bool is_allowed = class->ce_flags & ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
#else
	bool is_allowed = !(class->ce_flags & ZEND_ACC_NO_DYNAMIC_PROPERTIES);
#endif
	return is_allowed && ZSTR_VAL(name)[0] && !zend_hash_exists(&class->properties_info, name);
}

static bool set_declared(zend_object *object, zval *slot, zval *value)
{
	zend_property_info *typed = zend_get_typed_property_info_for_slot(object, slot);

	if (typed && !ZEND_TYPE_CONTAINS_CODE(typed->type, Z_TYPE_P(value))
		&& !zend_verify_property_type(typed, value, true)) {
		zend_clear_exception();
		return false;
	}
	zval_ptr_dtor_nogc(slot);
	ZVAL_COPY(slot, value);
	return true;
}

static bool set_properties(zend_object *object, HashTable *members)
{
	HashTable *properties = object->handlers->get_properties(object);
	zend_string *name;
	zval *value;

	ZEND_HASH_FOREACH_STR_KEY_VAL(members, name, value)
	{
		zval *entry = zend_hash_find_known_hash(properties, name);

		if (entry ? !set_declared(object, Z_INDIRECT_P(entry), value) : !may_be_dynamic(object->ce, name)) {
			return false;
		}
		if (!entry) {
			Z_TRY_ADDREF_P(value);
			zend_hash_add_new(properties, name, value);
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

/* Takes the members over. */
static void fill_object(zend_object *object, HashTable *members, instantiation *run)
{
	zend_class_entry *class = object->ce;
	sleeper sleeper = {.object = object, .waker = class->__unserialize};

	if (class == zend_standard_class_def) {
		object->properties = members;
		return;
	}
	if (sleeper.waker) {
		ZVAL_ARR(&sleeper.data, zend_proptable_to_symtable(members, false));
	} else {
		sleeper.waker = zend_hash_find_ptr(&class->function_table, ZSTR_KNOWN(ZEND_STR_WAKEUP));
		run->is_exact = run->is_exact && set_properties(object, members);
	}
	if (sleeper.waker || class->destructor) {
		GC_ADDREF(object);
		zend_stack_push(&run->sleepers, &sleeper);
	}
	zend_array_release(members);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void instantiate(zval *value, const zval *node, instantiation *run)
{
	const zval *kind = part_of(node, 0);
	zval *contents = part_of(node, 1);
	zval *member;

	if (Z_TYPE_P(kind) == IS_FALSE) {
		ZVAL_COPY(value, contents);
		return;
	}
	HashTable *members = zend_array_dup(Z_ARRVAL_P(contents));

	if (Z_TYPE_P(kind) == IS_LONG) {
		object_init_ex(value, run->classes[Z_LVAL_P(kind)]);
	} else {
		ZVAL_ARR(value, members);
	}
	ZEND_HASH_FOREACH_VAL(members, member) {
		if (Z_TYPE_P(member) == IS_ARRAY) {
			zval inner = *member;

			instantiate(member, &inner, run);
			zval_ptr_dtor_nogc(&inner);
		}
	}
	ZEND_HASH_FOREACH_END();
	if (Z_TYPE_P(kind) == IS_LONG) {
		fill_object(Z_OBJ_P(value), members, run);
	}
}

/* As in PHP, an object that has not been woken is not destructed either. */
static void wake(sleeper *sleeper, bool is_exact)
{
	if (is_exact && sleeper->waker && !EG(exception)) {
		zend_call_known_instance_method(
			sleeper->waker, sleeper->object, NULL, !Z_ISUNDEF(sleeper->data), &sleeper->data);
	}
	if (!is_exact || (sleeper->waker && EG(exception))) {
		GC_ADD_FLAGS(sleeper->object, IS_OBJ_DESTRUCTOR_CALLED);
	}
	OBJ_RELEASE(sleeper->object);
	zval_ptr_dtor(&sleeper->data);
}

/* With its constants resolved, making an object of a class runs no user code and cannot fail. */
static bool load_classes(zend_class_entry **classes, HashTable *names)
{
	zend_string *name;

	ZEND_HASH_FOREACH_STR_KEY(names, name) {
		zend_class_entry *class = *classes++ = zend_lookup_class(name);

		if (EG(exception) || !is_ordinary(class)
			|| (!(class->ce_flags & ZEND_ACC_CONSTANTS_UPDATED) && zend_update_class_constants(class) != SUCCESS)) {
			return false;
		}
	}
	ZEND_HASH_FOREACH_END();
	return true;
}

mcp_status mcp_template_instantiate(zval *value, const zval *template)
{
	HashTable *names = Z_ARRVAL_P(part_of(template, 0));
	instantiation run = {.classes = safe_emalloc(zend_hash_num_elements(names), sizeof(zend_class_entry *), 0)};
	zval result = {0};

	zend_stack_init(&run.sleepers, sizeof(sleeper));
	/* As in PHP. It decides which back-references a serialize() or unserialize() in user code can see. */
	BG(serialize_lock)++;
	if ((run.is_exact = load_classes(run.classes, names))) {
		instantiate(&result, part_of(template, 1), &run);
	}
	for (int i = 0; i < zend_stack_count(&run.sleepers); i++) {
		wake((sleeper *) zend_stack_base(&run.sleepers) + i, run.is_exact);
	}
	BG(serialize_lock)--;
	zend_stack_destroy(&run.sleepers);
	efree(run.classes);
	if (EG(exception) || !run.is_exact) {
		zval_ptr_dtor(&result);
		return EG(exception) ? MCP_THROWN : MCP_MISS;
	}
	ZVAL_COPY_VALUE(value, &result);
	return MCP_OK;
}
