// In saved form, a value is itself, or ["table", n] for the nth table that play has made, or
// ["name", path] for something that the scripts made as they were loaded.
#include "script/heap.hpp"

#include "core/text.hpp"
#include "save/save_error.hpp"
#include "script/library.hpp"

#include <numeric>

#include <algorithm>

namespace lintel {
namespace {

/// How a key is written after its table's name.
std::string key_as_path(lua_State* lua, int key) {
    constexpr std::size_t longest = 80;
    if (lua_type(lua, key) == LUA_TSTRING) {
        return fmt::format(".{}",
                           std::string_view(lua_tostring(lua, key), slot(lua_rawlen(lua, key)))
                               .substr(0, longest));
    }
    return lua_type(lua, key) == LUA_TNUMBER ? fmt::format("[{}]", lua_tonumber(lua, key)) : "[?]";
}

/// Visits each key and value, which are on top of the stack, in order.
void for_each_entry(lua_State* lua, int table, FunctionRef<void(int key, int value)> visit) {
    table = lua_absindex(lua, table);
    push_sorted_keys(lua, table);
    const int keys = lua_gettop(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, keys, i) != LUA_TNIL; ++i) {
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        visit(keys + 1, keys + 2);
        lua_settop(lua, keys);
    }
    lua_settop(lua, keys - 1);
}

/// 1 and 1.0 are equal, but they are not the same.
bool is_same_value(lua_State* lua, int a, int b) {
    return lua_rawequal(lua, a, b) != 0 && lua_isinteger(lua, a) == lua_isinteger(lua, b);
}

} // namespace

/// Goes breadth first, so that each object has its shortest path.
class Heap::Namer {
public:
    explicit Namer(Heap& heap) : heap_(heap), lua_(heap.lua_) {}

    void run() {
        const int roots = lua_gettop(lua_);
        lua_newtable(lua_);
        objects_ = lua_gettop(lua_);
        lua_newtable(lua_);
        for_each_entry(lua_, roots, [&](int key, int value) {
            add(value, [&] { return std::string(lua_tostring(lua_, key)); });
        });
        for (int number = 1; number <= count_of(heap_.names_); ++number) {
            lua_rawgeti(lua_, objects_, number);
            lua_istable(lua_, -1) ? visit_table(number) : visit_function(number);
            lua_settop(lua_, objects_ + 1);
        }
        heap_.originals_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
        heap_.objects_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
        lua_newtable(lua_);
        int position = 0;
        for (const auto& [name, variable] : heap_.variables_) {
            heap_.push_object(variable.function);
            lua_getupvalue(lua_, -1, variable.upvalue);
            lua_rawseti(lua_, -3, ++position);
            lua_pop(lua_, 1);
        }
        heap_.first_values_ = luaL_ref(lua_, LUA_REGISTRYINDEX);
        lua_pop(lua_, 1);
    }

private:
    /// A name that is taken, or too long to be of use to a reader, ends in a count.
    template <class Names>
    std::string unused_name(std::string name, const Names& taken) {
        constexpr std::size_t longest = 240;
        name.erase(0, name.size() - std::min(name.size(), longest));
        return taken.contains(name) ? fmt::format("{}#{}", name, ++repeats_[name]) : name;
    }

    void add(int index, FunctionRef<std::string()> path) {
        const bool is_object = lua_istable(lua_, index) || lua_isfunction(lua_, index);
        const int number = count_of(heap_.names_) + 1;
        if (is_object && heap_.numbers_.try_emplace(lua_topointer(lua_, index), number).second) {
            heap_.by_name_[heap_.names_.emplace_back(unused_name(path(), heap_.by_name_))] = number;
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, objects_, number);
        }
    }

    void visit_table(int number) {
        const int table = lua_gettop(lua_);
        const std::string name = heap_.names_[slot(number - 1)];
        lua_newtable(lua_);
        for_each_entry(lua_, table, [&](int key, int value) {
            add(key, [&] { return name + "[key]"; });
            add(value, [&] {
                return name == "_G" ? key_as_path(lua_, key).substr(1)
                                    : name + key_as_path(lua_, key);
            });
            lua_rawset(lua_, table + 1);
        });
        if (lua_getmetatable(lua_, table) != 0) {
            add(table + 2, [&] { return name + ":metatable"; });
            lua_rawseti(lua_, objects_ + 1, -number);
        }
        lua_rawseti(lua_, objects_ + 1, number);
    }

    void visit_function(int number) {
        const int function = lua_gettop(lua_);
        lua_Debug info;
        lua_pushvalue(lua_, function);
        lua_getinfo(lua_, ">S", &info);
        for (int i = 1; lua_iscfunction(lua_, function) == 0; ++i) {
            const char* const own_name = lua_getupvalue(lua_, function, i);
            if (own_name == nullptr) {
                break;
            }
            if (cells_.insert(lua_upvalueid(lua_, function, i)).second) {
                const std::string name =
                    unused_name(fmt::format("{}:{}", info.source + 1, own_name), heap_.variables_);
                heap_.variables_[name] = {number, i};
                add(function + 1, [&] { return name; });
            }
            lua_pop(lua_, 1);
        }
    }

    Heap& heap_;
    lua_State* lua_;
    int objects_ =
        0; ///< On the stack, with the originals over it. A metatable's number is negative.
    std::set<const void*> cells_;
    std::map<std::string, int> repeats_;
};

class Heap::Writer {
public:
    /// With `copies`, named tables are written whole, as those that play has made are.
    Writer(const Heap& heap, const Report& report, bool copies)
        : heap_(heap), lua_(heap.lua_), report_(report), copies_(copies) {
        lua_newtable(lua_);
        tables_ = lua_gettop(lua_);
    }

    /// `path` says where the value is, for an error.
    Data value_of(int index, FunctionRef<std::string()> path) {
        switch (lua_type(lua_, index)) {
        case LUA_TBOOLEAN:
            return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, index) != 0 ? Data(std::int64_t{lua_tointeger(lua_, index)})
                                                   : Data(lua_tonumber(lua_, index));
        case LUA_TSTRING:
            return std::string(lua_tostring(lua_, index), slot(lua_rawlen(lua_, index)));
        case LUA_TTABLE:
        case LUA_TFUNCTION:
            return reference_to(index, path);
        default:
            return {};
        }
    }

    Data table_at(int index, FunctionRef<std::string()> path) {
        const auto [entry, is_new] =
            numbers_.try_emplace(lua_topointer(lua_, index), count_of(paths_) + 1);
        if (is_new) {
            constexpr std::size_t longest = 160;
            const std::string whole =
                header_of(lua_, index).type == HandleType::actor ? name_of_actor(index) : path();
            paths_.push_back(whole.size() > longest ? "..." + whole.substr(whole.size() - longest)
                                                    : whole);
            lua_pushvalue(lua_, index);
            lua_rawseti(lua_, tables_, entry->second);
        }
        return Data::list({"table", entry->second});
    }

    /// Each table that has been met, and those that they lead to.
    Data tables() {
        Data list = Data::list();
        std::vector<std::pair<std::uint64_t, std::size_t>> ages;
        for (int number = 1; number <= count_of(paths_); ++number) {
            lua_rawgeti(lua_, tables_, number);
            list.items.push_back(
                contents_of(lua_gettop(lua_), std::string(paths_[slot(number - 1)])));
            ages.emplace_back(header_of(lua_, -1).serial, ages.size());
            lua_pop(lua_, 1);
        }
        std::ranges::sort(ages);
        for (int age = 0; age < count_of(ages); ++age) {
            list.items[ages[slot(age)].second].add("age", age);
        }
        return list;
    }

    /// A metatable is code, so one that has a name keeps it even in a copy.
    Data metatable_of(int table, const std::string& path) {
        Data metatable;
        if (lua_getmetatable(lua_, table) != 0) {
            metatable = name_of(-1).value_or(Data());
            metatable = metatable.is_nil()
                            ? table_at(lua_gettop(lua_), [&] { return path + ":metatable"; })
                            : metatable;
            lua_pop(lua_, 1);
        }
        return metatable;
    }

    void add_entry(Data& entries, int key, int value, const std::string& path) {
        const auto path_of = [&] {
            return path == "_G" ? key_as_path(lua_, key).substr(1) : path + key_as_path(lua_, key);
        };
        entries.items.push_back(value_of(key, path_of));
        entries.items.push_back(value_of(value, path_of));
    }

private:
    [[nodiscard]] std::optional<Data> name_of(int index) const {
        const auto named = heap_.numbers_.find(lua_topointer(lua_, index));
        return named != heap_.numbers_.end()
                   ? std::optional(Data::list({"name", heap_.names_[slot(named->second - 1)]}))
                   : std::nullopt;
    }

    [[nodiscard]] std::string name_of_actor(int index) const {
        const int top = lua_gettop(lua_);
        const bool has_kind = luaL_getmetafield(lua_, index, "kind") == LUA_TSTRING;
        std::string name = has_kind ? lua_tostring(lua_, -1) : "actor";
        lua_settop(lua_, top);
        return name;
    }

    Data reference_to(int index, FunctionRef<std::string()> path) {
        const bool is_table = lua_istable(lua_, index);
        const std::optional<Data> name = name_of(index);
        if (name && (!copies_ || !is_table || header_of(lua_, index).type != HandleType::none)) {
            return *name;
        }
        if (is_table) {
            return copies_ && header_of(lua_, index).type != HandleType::none
                       ? Data()
                       : table_at(index, path);
        }
        lua_Debug info;
        lua_pushvalue(lua_, index);
        lua_getinfo(lua_, ">S", &info);
        const bool is_lua = info.linedefined >= 0;
        report_.about(heap_.sandbox_.file_of(is_lua ? info.source : ""))
            .error(is_lua ? info.linedefined : 0,
                   "{} cannot be saved: it holds a function that was made during play; keep there "
                   "a function's name, or one from the top of a script",
                   quote(path()));
        return {};
    }

    Data contents_of(int table, const std::string& path) {
        Data items = Data::list();
        Data entries = Data::list();
        for_each_entry(lua_, table, [&](int key, int value) {
            if (lua_isinteger(lua_, key) != 0 &&
                lua_tointeger(lua_, key) == count_of(items.items) + 1) {
                items.items.push_back(
                    value_of(value, [&] { return path + key_as_path(lua_, key); }));
            } else {
                add_entry(entries, key, value, path);
            }
        });
        Data contents = Data::table();
        const auto add = [&](std::string_view name, Data value) {
            if (!value.items.empty()) {
                contents.add(name, std::move(value));
            }
        };
        add("items", std::move(items));
        add("entries", std::move(entries));
        add("name", name_of(table).value_or(Data()));
        if (const BlockHeader& header = header_of(lua_, table);
            header.type != HandleType::none && !copies_) {
            add("handle", Data::list({handle_type_names[slot(header.type)], header.id}));
        }
        add("metatable", metatable_of(table, path));
        return contents;
    }

    const Heap& heap_;
    lua_State* lua_;
    const Report& report_;
    bool copies_;
    int tables_ = 0; ///< On the stack.
    std::unordered_map<const void*, int> numbers_;
    std::vector<std::string> paths_;
};

class Heap::Reader {
public:
    /// Makes the tables, from the oldest, so that they have their old order as keys.
    Reader(const Heap& heap, const Data& tables, bool is_lenient)
        : heap_(heap), lua_(heap.lua_), saved_(tables), is_lenient_(is_lenient) {
        lua_newtable(lua_);
        tables_ = lua_gettop(lua_);
        std::vector<std::size_t> order(tables.items.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t i) { return tables.items[i]["age"].integer; });
        for (const std::size_t i : order) {
            if (!push_named_table(tables.items[i]["name"])) {
                lua_newtable(lua_);
                set_handle(tables.items[i]["handle"]);
            }
            lua_rawseti(lua_, tables_, static_cast<lua_Integer>(i) + 1);
        }
    }

    void push(const Data& value) const {
        switch (value.type) {
        case Data::Type::flag:
            return lua_pushboolean(lua_, value.is_true() ? 1 : 0);
        case Data::Type::integer:
            return lua_pushinteger(lua_, value.integer);
        case Data::Type::number:
            return lua_pushnumber(lua_, value.number);
        case Data::Type::text:
            lua_pushlstring(lua_, value.text.data(), value.text.size());
            return;
        case Data::Type::list:
            return push_reference(value);
        default:
            return lua_pushnil(lua_);
        }
    }

    /// Pushes nothing, and gives false, if the scripts have no such table now.
    [[nodiscard]] bool push_named_table(const Data& name) const {
        const auto named =
            name.items.size() == 2 ? heap_.by_name_.find(name.items[1].text) : heap_.by_name_.end();
        if (named == heap_.by_name_.end()) {
            return false;
        }
        heap_.push_object(named->second);
        const bool is_table = lua_istable(lua_, -1);
        lua_pop(lua_, is_table ? 0 : 1);
        return is_table;
    }

    /// For the table on top of the stack.
    void fill(const Data& contents) const {
        const int table = lua_gettop(lua_);
        lua_Integer position = 0;
        for (const Data& item : contents["items"].items) {
            push(item);
            lua_rawseti(lua_, table, ++position);
        }
        const std::vector<Data>& entries = contents["entries"].items;
        for (std::size_t i = 0; i + 1 < entries.size(); i += 2) {
            push(entries[i]);
            push(entries[i + 1]);
            if (!lua_isnil(lua_, -2) && lua_rawequal(lua_, -2, -2) != 0) {
                lua_rawset(lua_, table);
            }
            lua_settop(lua_, table);
        }
        if (const Data& metatable = contents["metatable"]; !metatable.is_nil()) {
            push(metatable);
            set_metatable(table);
        }
    }

    enum class Old { dropped, kept };

    /// `old` is for the keys that a table has already, and the save lacks.
    void fill_tables(Old old) const {
        for (std::size_t i = 0; i < saved_.items.size(); ++i) {
            lua_rawgeti(lua_, tables_, static_cast<lua_Integer>(i) + 1);
            if (old == Old::dropped) {
                for_each_entry(lua_, -1, [&](int key, int) {
                    lua_pushvalue(lua_, key);
                    lua_pushnil(lua_);
                    lua_rawset(lua_, tables_ + 1);
                });
            }
            fill(saved_.items[i]);
            lua_pop(lua_, 1);
        }
    }

private:
    void set_metatable(int table) const {
        lua_pushliteral(lua_, "__gc");
        const bool is_usable = lua_istable(lua_, -2) && lua_rawget(lua_, -2) == LUA_TNIL;
        lua_pop(lua_, 1);
        if (!is_usable) {
            lua_pushnil(lua_);
        }
        lua_setmetatable(lua_, table);
        lua_settop(lua_, table);
    }

    void set_handle(const Data& handle) const {
        if (handle.items.size() == 2) {
            const auto is_it = [&](const char* name) { return handle.items[0].text == name; };
            const std::size_t type =
                slot(std::ranges::find_if(handle_type_names, is_it) - handle_type_names.begin());
            require_in_save(type < handle_type_names.size(), "a handle's type");
            header_of(lua_, -1).type = static_cast<HandleType>(type);
            header_of(lua_, -1).id = static_cast<std::int32_t>(handle.items[1].integer);
        }
    }

    void push_reference(const Data& value) const {
        require_in_save(value.items.size() == 2, "a script's value");
        if (value.items[0].text == "table") {
            require_in_save(lua_rawgeti(lua_, tables_, value.items[1].integer) == LUA_TTABLE,
                            "a script's table");
        } else if (const auto named = heap_.by_name_.find(value.items[1].text);
                   named != heap_.by_name_.end()) {
            heap_.push_object(named->second);
        } else if (is_lenient_) {
            lua_pushnil(lua_);
        } else {
            throw SaveError(fmt::format("it needs {}, which the scripts no longer have",
                                        quote(value.items[1].text)));
        }
    }

    const Heap& heap_;
    lua_State* lua_;
    const Data& saved_;
    bool is_lenient_;
    int tables_ = 0; ///< On the stack.
};

Heap::Heap(Sandbox& sandbox) : sandbox_(sandbox), lua_(sandbox.lua()) {
    Namer(*this).run();
}

bool Heap::is_named(int index) const {
    return numbers_.contains(lua_topointer(lua_, index));
}

void Heap::push_object(int number) const {
    push_list(objects_);
    lua_rawgeti(lua_, -1, number);
    lua_remove(lua_, -2);
}

Data Heap::save_changes(const Report& report) {
    Writer writer(*this, report, false);
    Data variables = Data::table();
    push_list(first_values_);
    const int first_values = lua_gettop(lua_);
    int position = 0;
    for (const auto& entry : variables_) {
        push_object(entry.second.function);
        lua_getupvalue(lua_, -1, entry.second.upvalue);
        lua_rawgeti(lua_, first_values, ++position);
        if (!is_same_value(lua_, -1, -2)) {
            variables.add(entry.first,
                          writer.value_of(first_values + 2, [&] { return entry.first; }));
        }
        lua_settop(lua_, first_values);
    }
    Data changes = Data::list();
    push_list(originals_);
    const int originals = lua_gettop(lua_);
    const int table = originals + 1;
    const int original = originals + 2;
    for (int number = 1; number <= count_of(names_); ++number) {
        lua_settop(lua_, originals);
        push_object(number);
        if (lua_rawgeti(lua_, originals, number) != LUA_TTABLE) {
            continue;
        }
        const std::string& name = names_[slot(number - 1)];
        Data entries = Data::list();
        for_each_entry(lua_, table, [&](int key, int value) {
            lua_pushvalue(lua_, key);
            lua_rawget(lua_, original);
            if (!is_same_value(lua_, value, -1)) {
                writer.add_entry(entries, key, value, name);
            }
        });
        for_each_entry(lua_, original, [&](int key, int value) {
            lua_pushvalue(lua_, key);
            if (lua_rawget(lua_, table) == LUA_TNIL) {
                writer.add_entry(entries, key, value + 1, name);
            }
        });
        lua_rawgeti(lua_, originals, -number);
        const bool has_same_metatable = lua_getmetatable(lua_, table) != 0
                                            ? lua_rawequal(lua_, -1, -2) != 0
                                            : lua_isnil(lua_, -1);
        if (!entries.items.empty() || !has_same_metatable) {
            Data& change =
                changes.items.emplace_back(Data::table({{"name", Data::list({"name", name})}}));
            change.add("entries", std::move(entries));
            const Data metatable = writer.metatable_of(table, name);
            const Data if_changed = metatable.is_nil() ? Data(false) : metatable;
            change.add("metatable", has_same_metatable ? Data() : if_changed);
        }
    }
    Data saved = Data::table();
    saved.add("variables", std::move(variables));
    saved.add("changes", std::move(changes));
    saved.add("tables", writer.tables());
    return saved;
}

void Heap::restore_changes(const Data& saved, bool is_lenient) {
    const Reader reader(*this, saved["tables"], is_lenient);
    reader.fill_tables(Reader::Old::dropped);
    for (const Data& change : saved["changes"].items) {
        if (reader.push_named_table(change["name"])) {
            reader.fill(change);
            lua_pop(lua_, 1);
        }
    }
    const Data& variables = saved["variables"];
    for (std::size_t i = 0; i < variables.names.size(); ++i) {
        if (const auto found = variables_.find(variables.names[i]); found != variables_.end()) {
            push_object(found->second.function);
            reader.push(variables.items[i]);
            lua_setupvalue(lua_, -2, found->second.upvalue);
            lua_pop(lua_, 1);
        }
    }
}

Data Heap::pack(const Report& report) {
    const int roots = lua_gettop(lua_);
    Writer writer(*this, report, true);
    for_each_entry(lua_, roots, [&](int, int value) {
        writer.table_at(value,
                        [&] { return names_[slot(numbers_.at(lua_topointer(lua_, value)) - 1)]; });
    });
    return writer.tables();
}

void Heap::unpack(const Data& packed) {
    Reader(*this, packed, true).fill_tables(Reader::Old::kept);
}

} // namespace lintel
