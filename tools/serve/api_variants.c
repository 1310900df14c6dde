/* The page's question about the variants that the server knows. */
#include "chess/builtin.h"
#include "routes.h"
#include "shapes.h"

static json_t *json_variant(const mntb_variant *variant)
{
    return json_join(json_pack("{so}", "name", cli_json_text(variant->name)),
                     json_own_board(variant));
}

mntb_status api_variants(exchange *request)
{
    json_t *variants = json_array();
    const mntb_variant *variant;
    for (size_t i = 0; (variant = mntb_builtin_variant(i)); i++)
        if (!variants_defines(request->site->variants, variant->name))
            cli_json_push(&variants, json_variant(variant));
    const char *name;
    for (size_t i = 0; (name = variants_name(request->site->variants, i)); i++)
        if (variants_find(request->site->variants, name, &variant, NULL) == MNTB_OK)
            cli_json_push(&variants, json_variant(variant));
    return exchange_set(request, "variants", variants);
}
