#include "src/php/flags_and_cas.h"

void mcp_flags_and_cas_assign_one(zval *flags, zval *cas, uint32_t item_flags, uint64_t item_cas)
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

void mcp_flags_and_cas_add(mcp_flags_and_cas *wanted, zend_string *key, uint32_t item_flags, uint64_t item_cas)
{
	if (wanted->flags) {
		add_number(&wanted->flags_by_key, key, item_flags);
	}
	if (wanted->cas) {
		add_number(&wanted->cas_by_key, key, item_cas);
	}
}

void mcp_flags_and_cas_assign(mcp_flags_and_cas *wanted)
{
	if (!Z_ISUNDEF(wanted->flags_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(wanted->flags), Z_ARR(wanted->flags_by_key));
	}
	if (!Z_ISUNDEF(wanted->cas_by_key)) {
		zend_try_assign_typed_ref_arr(Z_REF_P(wanted->cas), Z_ARR(wanted->cas_by_key));
	}
}
