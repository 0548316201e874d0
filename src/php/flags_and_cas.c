#include "src/php/flags_and_cas.h"

void mcp_extras_assign_one(zval *flags, zval *cas, uint32_t item_flags, uint64_t item_cas)
{
	if (flags) {
		zend_try_assign_typed_ref_long(Z_REF_P(flags), (zend_long) item_flags);
	}
	if (cas) {
		zend_try_assign_typed_ref_long(Z_REF_P(cas), (zend_long) item_cas);
	}
}

static void add_number(zval *by_key, zend_string *key, uint64_t number)
{
	if (Z_ISUNDEF_P(by_key)) {
		array_init(by_key);
	}
	add_assoc_long_ex(by_key, ZSTR_VAL(key), ZSTR_LEN(key), (zend_long) number);
}

void mcp_extras_add(mcp_extras *extras, zend_string *key, uint32_t item_flags, uint64_t item_cas)
{
	if (extras->flags) {
		add_number(&extras->flags_by_key, key, item_flags);
	}
	if (extras->cas) {
		add_number(&extras->cas_by_key, key, item_cas);
	}
}

void mcp_extras_assign(mcp_extras *extras)
{
	if (!Z_ISUNDEF(extras->flags_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(extras->flags), Z_ARR(extras->flags_by_key));
	}
	if (!Z_ISUNDEF(extras->cas_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(extras->cas), Z_ARR(extras->cas_by_key));
	}
}
