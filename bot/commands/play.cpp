#include "bot/commands/commands.hpp"
