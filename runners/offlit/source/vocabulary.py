"""The words of OpenMP 4.5 to 6.0's directives, outside parentheses."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FIRST_WORDS = _words("""
    allocate allocators assume assumes atomic barrier begin cancel cancellation critical declare
    depobj dispatch distribute do end error flush for fuse groupprivate interchange interop loop
    masked master metadirective nothing ordered parallel requires reverse scan scope section
    sections simd single split stripe target task task_iteration taskgraph taskgroup taskloop
    taskwait taskyield teams threadprivate tile unroll workdistribute workshare
    cancellation_point declare_induction declare_mapper declare_reduction declare_simd
    declare_target declare_variant target_data target_enter_data target_exit_data target_update
""")

_LATER_WORDS = _words("data enter exit induction iteration mapper point update variant")

_CLAUSES = _words("""
    absent acq_rel acquire adjust_args affinity align aligned allocator append_args apply at
    atomic_default_mem_order bind capture collapse collector combiner compare contains copyin
    copyprivate counts default defaultmap depend destroy detach device device_safesync device_type
    dist_schedule doacross dynamic_allocators exclusive fail filter final firstprivate from full
    grainsize graph_id graph_reset has_device_addr hint holds if in_reduction inbranch inclusive
    indirect inductor init init_complete initializer is_device_ptr lastprivate linear link local
    looprange map match memscope mergeable message no_openmp no_openmp_constructs
    no_openmp_routines no_parallelism nocontext nogroup nontemporal notinbranch novariants nowait
    num_tasks num_teams num_threads order otherwise partial permutation priority private proc_bind
    read reduction relaxed release replayable reverse_offload safelen safesync schedule self_maps
    seq_cst severity shared simdlen sizes task_reduction thread_limit threads threadset to
    transparent unified_address unified_shared_memory uniform untied use use_device_addr
    use_device_ptr uses_allocators weak when write
""")

WORDS = FIRST_WORDS | _LATER_WORDS | _CLAUSES
